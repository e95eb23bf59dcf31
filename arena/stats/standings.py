"""The standings of a run: every figure that the terminal, the files and the report show."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import pairwise

from arena.errors import ArenaError
from arena.game import AnyGame
from arena.model.figures import RankBy
from arena.model.record import FAULT_KINDS
from arena.stats.deals import Floats, read_deals
from arena.stats.intervals import Estimate, weighted_mean
from arena.stats.measure import Blend, Measure
from arena.stats.repeats import repeated_deals
from arena.stats.tally import Tally
from arena.store.plan import Table
from arena.store.reader import Results
from arena.store.think_times import ThinkTimes


@dataclass(frozen=True, slots=True)
class Row:
    bot: str
    games: int
    deals: int
    win_share: Estimate
    score: Estimate  # the win share on a scale where par is 0 and always winning is 1
    place: Estimate  # the mean finishing place
    place_score: Estimate  # the same on a scale where par is 0 and always finishing first is 1
    points: Estimate  # the game's `Scoring.points`
    figures: dict[str, Estimate]  # all of the game's, by key
    faults: dict[str, int]  # by kind
    sat_out: int  # games
    rating: Estimate | None = None
    rank: int | None = None  # None for a house bot
    separated: bool | None = None  # from the next ranked bot; None where there is none

    @property
    def fault_count(self) -> int:
        return sum(self.faults.values())


@dataclass(frozen=True, slots=True)
class TableStandings:
    table: Table
    played: int  # games stored, counting those of excluded bots
    rows: list[Row]  # best first; a bot with no game here has no row
    ahead: Floats  # [row, row]: games in which one finished above the other, a tie as half
    apart: list[list[str]]  # groups of bots that never met, directly or through others, if there are such
    repeats: int = 0  # deals that only repeat an earlier one

    @property
    def games(self) -> int:
        """How many games count."""
        return sum(row.games for row in self.rows) // self.table.players

    def head_to_head(self, row: int, rival: int) -> tuple[float | None, int]:
        """The share of their games in which the row finished above the rival, and how many they played."""
        met = round(float(self.ahead[row, rival] + self.ahead[rival, row]))
        return (float(self.ahead[row, rival]) / met if met else None), met


@dataclass(frozen=True, slots=True)
class Standings:
    game: AnyGame
    rank_by: RankBy
    tables: list[TableStandings]
    overall: list[Row]
    think_times: dict[str, ThinkTimes]
    excluded: list[str]
    without_games: list[str]

    @property
    def played(self) -> int:
        return sum(standing.played for standing in self.tables)

    @property
    def planned(self) -> int:
        return sum(standing.table.games for standing in self.tables)

    @property
    def partial(self) -> bool:
        return self.played < self.planned

    def tournaments(self) -> dict[str, list[TableStandings]]:
        """Each tournament's tables, by rising variant."""
        grouped: dict[str, list[TableStandings]] = {each.table.tournament: [] for each in self.tables}
        for standing in sorted(self.tables, key=lambda each: each.table.variant or 0):
            grouped[standing.table.tournament].append(standing)
        return grouped


def compute_standings(
    results: Results, exclude: Iterable[str] = (), rank_by: RankBy | None = None
) -> Standings:
    """`exclude` names disqualified bots: every deal that one of them played in is dropped."""
    plan = results.plan
    names, rank_by = plan.names, rank_by or plan.rank_by
    excluded = sorted({_find(name, names) for name in exclude})
    house = {place for place, bot in enumerate(plan.bots) if not bot.ranked}
    blends = Blend(len(names)), Blend(len(names))
    records: dict[int, list[tuple[Row, float]]] = {}
    tables = []
    for number, table in enumerate(plan.tables):
        repeats = repeated_deals(results, number)
        tally = Tally(table, len(names), partial(read_deals, results, number, excluded, repeats), rank_by)
        rows = {bot: _table_row(tally, bot, name) for bot, name in enumerate(names) if tally.games[bot]}
        merits = merits_of(tally, rank_by)
        ranked = _ranked(rows, *merits, house)
        ahead = tally.ahead[list(ranked)][:, list(ranked)]
        apart = [[names[bot] for bot in group] for group in tally.groups] if tally.groups[1:] else []
        played, repeated = results.played[number], [*repeats.values()].count(0)
        tables.append(TableStandings(table, played, list(ranked.values()), ahead, apart, repeated))
        for bot, row in rows.items():
            records.setdefault(bot, []).append((row, table.weight))
        if table.weight:
            for blend, merit in zip(blends, merits, strict=True):
                blend.add(merit, table.weight)
    overall = {
        bot: _overall_row(record, rated=rank_by == "rating")
        for bot, record in records.items()
        if any(weight for _, weight in record)
    }
    return Standings(
        game=plan.game,
        rank_by=rank_by,
        tables=tables,
        overall=list(_ranked(overall, blends[0].measure(), blends[1].measure(), house).values()),
        think_times=results.think_times(),
        excluded=[names[bot] for bot in excluded],
        without_games=[name for bot, name in enumerate(names) if bot not in records and bot not in excluded],
    )


def merits_of(tally: Tally, rank_by: RankBy) -> tuple[Measure, Measure]:
    """What ranks the bots, and what ranks those that are level. More is better, at any table size."""
    wins = tally.win_share.rescaled(*_par(tally.table))
    if rank_by == "points":
        return tally.points, wins
    if rank_by == "place":
        return tally.place.rescaled(*_par_place(tally.table)), tally.points
    if rank_by == "rating" and tally.rating:
        # The fit is iterative, so equal records differ in the last digits.
        return replace(tally.rating, means=tally.rating.means.round(2)), tally.points
    return wins, tally.points


def _find(name: str, names: list[str]) -> int:
    if name in names:
        return names.index(name)
    close = get_close_matches(name, names, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"They are {', '.join(names[:20])}."
    raise ArenaError(f"cannot exclude {name}: no bot in these results has that name. {hint}")


def _par(table: Table) -> tuple[float, float]:
    """The win share of an average bot, and the distance from there to always winning."""
    return 1 / table.players, 1 - 1 / table.players


def _par_place(table: Table) -> tuple[float, float]:
    """The place of an average bot, and the way from there to first."""
    return (table.players + 1) / 2, (1 - table.players) / 2


def _table_row(tally: Tally, bot: int, name: str) -> Row:
    win_share, scoring = tally.win_share_of(bot), tally.table.game.scoring
    figures = {figure.key: tally.figure_of(bot, figure) for figure in scoring.figures}
    return Row(
        bot=name,
        games=int(tally.games[bot]),
        deals=int(tally.deals[bot]),
        win_share=win_share,
        score=win_share.rescaled(*_par(tally.table)),
        place=tally.place.estimate(bot),
        place_score=tally.place.estimate(bot).rescaled(*_par_place(tally.table)),
        points=figures[scoring.points.key],
        figures=figures,
        faults={kind: tally.sum(bot, kind) for kind in FAULT_KINDS},
        sat_out=tally.sum(bot, "sat_out"),
        rating=tally.rating.estimate(bot) if tally.rating else None,
    )


def _overall_row(record: Sequence[tuple[Row, float]], *, rated: bool) -> Row:
    """Counts are summed over a bot's tables, and means are weighted."""
    rows = [row for row, _ in record]
    counted, weights = zip(*((row, weight) for row, weight in record if weight), strict=True)

    ratings = [row.rating for row in counted if row.rating]
    return Row(
        bot=rows[0].bot,
        games=sum(row.games for row in rows),
        deals=sum(row.deals for row in rows),
        win_share=weighted_mean([row.win_share for row in counted], weights),
        score=weighted_mean([row.score for row in counted], weights),
        place=weighted_mean([row.place for row in counted], weights),
        place_score=weighted_mean([row.place_score for row in counted], weights),
        points=weighted_mean([row.points for row in counted], weights),
        figures={key: weighted_mean([r.figures[key] for r in counted], weights) for key in rows[0].figures},
        faults={kind: sum(row.faults[kind] for row in rows) for kind in FAULT_KINDS},
        sat_out=sum(row.sat_out for row in rows),
        rating=weighted_mean(ratings, weights) if rated else None,
    )


def _ranked(rows: dict[int, Row], first: Measure, second: Measure, house: Collection[int]) -> dict[int, Row]:
    """Best first. House bots stand where they would come, but take no rank. Equal records share one."""

    def merit(bot: int) -> tuple[float, float]:
        return -first.means[bot], -second.means[bot]

    ordered = {bot: rows[bot] for bot in sorted(rows, key=lambda bot: (merit(bot), bot))}
    contestants = [bot for bot in ordered if bot not in house]
    ranks: dict[tuple[float, float], int] = {}
    for place, bot in enumerate(contestants, start=1):
        ordered[bot] = replace(ordered[bot], rank=ranks.setdefault(merit(bot), place))
    for bot, below in pairwise(contestants):
        deciding = second if first.means[bot] == first.means[below] else first
        ordered[bot] = replace(ordered[bot], separated=deciding.separates(bot, below))
    return ordered
