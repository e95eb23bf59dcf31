"""A Swiss or a knockout in words and names, for the terminal, the report and the site alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.model.draw import Draw
from arena.stats.knockout import Slot, bracket
from arena.stats.standings import Row, Standings, TableStandings
from arena.store.plan import Table
from arena.text import plural

_LAST_STAGES = ("final", "semi-final", "quarter-final")
_REMARKS = {"points": "on points", "seed": "on seed", "bye": "bye", "draw": "drawn"}


@dataclass(frozen=True, slots=True)
class Side:
    bot: str | None  # None while it is not known
    seed: int | None
    wins: float | None
    score: str
    won: bool
    excluded: bool


@dataclass(frozen=True, slots=True)
class MatchView:
    sides: list[Side]  # a bye has one
    decided_by: str | None  # games, points, seed, bye or draw; None until it is over
    remark: str
    first_game: int | None


@dataclass(frozen=True, slots=True)
class StageView:
    title: str
    matches: list[MatchView]


class ProgressColumn(NamedTuple):
    label: str
    help: str
    values: list[float]  # more is better
    cells: list[str]


def format_text(draw: Draw) -> str:
    field = f"the top {draw.entrants:,} of {draw.source}" if draw.source else plural(draw.entrants, "bot")
    if not draw.stages:
        return f"a league of {field}"
    kind = "Swiss" if draw.pairing == "swiss" else "knockout"
    return f"a {kind} of {field}, {plural(draw.stages, 'stage')}, {plural(draw.match_games, 'game')} a match"


def rule_text(draw: Draw) -> str:
    """Completes "ranked by"."""
    if draw.pairing == "knockout":
        return "the stage reached"
    return "match points, then by Buchholz (the rivals' match points), the lead in games and that in points"


def match_rule(draw: Draw) -> str:
    if draw.pairing == "knockout":
        return "A match is won on games, then on total points, then by the better seed."
    return "A match is won on games, then on total points. A win or a bye is 1 match point, a draw 0.5."


def progress_columns(table: Table, rows: Sequence[Row]) -> Iterator[ProgressColumn]:
    if not (table.draw and table.staged):
        return

    def column(label: str, help: str, name: str, sign: int = 1) -> ProgressColumn:
        values = [row.progress[name] for row in rows]
        return ProgressColumn(label, help, [sign * value for value in values], list(map(_number, values)))

    if table.draw.pairing == "swiss":
        yield column("Match points", "1 for a win or a bye, and 0.5 for a draw", "match_points")
        yield column("Buchholz", "The match points of its rivals", "buchholz")
    else:
        reached = column("Reached", "How far it came", "stage_reached")
        yield reached._replace(cells=[_stage_name(table.draw, int(stage)) for stage in reached.values])
        yield column("Seed", "Its place in the draw", "seed", -1)


def stage_views(standing: TableStandings, standings: Standings) -> list[StageView]:
    """A knockout's whole bracket, or the stages of a Swiss so far. A league has none."""
    if not ((draw := standing.table.draw) and standing.matches):
        return []
    seeds = {bot: seed for seed, bot in enumerate(draw.seeds, 1)}

    def view(slot: Slot) -> MatchView:
        match, sides = slot.match, []
        bye = not match and slot.winner is not None
        for bot, wins in zip(slot.bots[: 2 - bye], match.wins if match else (None, None), strict=False):
            name, seed = (None, None) if bot is None else (standings.names[bot], seeds[bot])
            score, won = "" if wins is None else _number(wins), bot is not None and bot == slot.winner
            sides.append(Side(name, seed, wins, score, won, name in standings.excluded))
        decided_by: str | None = "bye" if bye else None
        if match and match.over:
            decided_by = "draw" if slot.winner is None else match.decider
        remark = "in play" if match and not match.over else _REMARKS.get(decided_by or "", "")
        return MatchView(sides, decided_by, remark, match.first_game if match else None)

    if draw.pairing == "knockout":
        stages = bracket(draw.seeds, standing.matches)
    else:
        stages = [[Slot(match.bots, match, match.winner) for match in each] for each in standing.matches]
        for slots in stages:
            resting = set(draw.seeds).difference(*(slot.bots for slot in slots))
            slots += [Slot((bot, None), None, bot) for bot in resting]
    return [
        StageView(_stage_name(draw, number).capitalize(), list(map(view, slots)))
        for number, slots in enumerate(stages, 1)
    ]


def _stage_name(draw: Draw, stage: int) -> str:
    left = draw.stages - stage
    if draw.pairing == "swiss":
        return f"stage {stage}"
    return "winner" if left < 0 else _LAST_STAGES[left] if left < len(_LAST_STAGES) else f"last {2 << left}"


def _number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")
