"""The standings of a run: every figure that the terminal, the files and the report show."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import pairwise

from arena.errors import ArenaError
from arena.games.auction.record import FAULT_KINDS
from arena.stats.deals import Floats, read_deals
from arena.stats.intervals import Estimate, weighted_mean
from arena.stats.tally import Blend, Measure, Tally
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
    mean_total: float
    points: Estimate  # gained a round, after what was spent
    sevens: float  # the share of rounds
    spent: float  # a round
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
        """Each tournament's tables, by rising `hidden`."""
        grouped: dict[str, list[TableStandings]] = {each.table.tournament: [] for each in self.tables}
        for standing in sorted(self.tables, key=lambda each: each.table.hidden):
            grouped[standing.table.tournament].append(standing)
        return grouped


def compute_standings(results: Results, exclude: Iterable[str] = ()) -> Standings:
    """`exclude` names disqualified bots: every deal that one of them played in is dropped."""
    plan = results.plan
    names = plan.names
    excluded = sorted({_find(name, names) for name in exclude})
    house = {place for place, bot in enumerate(plan.bots) if not bot.ranked}
    score, points = Blend(len(names)), Blend(len(names))
    records: dict[int, list[tuple[Row, float]]] = {}
    tables = []
    for number, table in enumerate(plan.tables):
        tally = Tally(table, len(names), partial(read_deals, results, number, excluded))
        rows = {bot: _table_row(tally, bot, name) for bot, name in enumerate(names) if tally.games[bot]}
        ranked = _ranked(rows, tally.win_share, tally.points, house)
        ahead = tally.ahead[list(ranked)][:, list(ranked)]
        tables.append(TableStandings(table, results.played[number], list(ranked.values()), ahead))
        for bot, row in rows.items():
            records.setdefault(bot, []).append((row, table.weight))
        if table.weight:
            score.add(tally.win_share, table.weight, *_par(table))
            points.add(tally.points, table.weight)
    overall = {bot: _overall_row(record) for bot, record in records.items() if any(w for _, w in record)}
    return Standings(
        tables=tables,
        overall=list(_ranked(overall, score.measure(), points.measure(), house).values()),
        think_times=results.think_times(),
        excluded=[names[bot] for bot in excluded],
        without_games=[name for bot, name in enumerate(names) if bot not in records and bot not in excluded],
    )


def _find(name: str, names: list[str]) -> int:
    if name in names:
        return names.index(name)
    close = get_close_matches(name, names, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"They are {', '.join(names[:20])}."
    raise ArenaError(f"cannot exclude {name}: no bot in these results has that name. {hint}")


def _par(table: Table) -> tuple[float, float]:
    """The win share of an average bot, and the distance from there to always winning."""
    return 1 / table.players, 1 - 1 / table.players


def _table_row(tally: Tally, bot: int, name: str) -> Row:
    games = int(tally.games[bot])
    rounds = games * tally.table.rounds
    win_share = tally.win_share_of(bot)
    return Row(
        bot=name,
        games=games,
        deals=int(tally.deals[bot]),
        win_share=win_share,
        score=win_share.rescaled(*_par(tally.table)),
        mean_total=tally.sum(bot, "total") / games,
        points=tally.points_of(bot),
        sevens=tally.sum(bot, "sevens") / rounds,
        spent=tally.sum(bot, "spent") / rounds,
        faults={kind: tally.sum(bot, kind) for kind in FAULT_KINDS},
        sat_out=tally.sum(bot, "sat_out"),
        rating=tally.ratings.get(bot),
    )


def _overall_row(record: Sequence[tuple[Row, float]]) -> Row:
    """Counts are summed over a bot's tables, and means are weighted."""
    rows = [row for row, _ in record]
    counted, weights = zip(*((row, weight) for row, weight in record if weight), strict=True)

    def mean(figures: Iterable[float]) -> float:
        return weighted_mean(list(map(Estimate, figures)), weights).value

    return Row(
        bot=rows[0].bot,
        games=sum(row.games for row in rows),
        deals=sum(row.deals for row in rows),
        win_share=weighted_mean([row.win_share for row in counted], weights),
        score=weighted_mean([row.score for row in counted], weights),
        mean_total=mean(row.mean_total for row in counted),
        points=weighted_mean([row.points for row in counted], weights),
        sevens=mean(row.sevens for row in counted),
        spent=mean(row.spent for row in counted),
        faults={kind: sum(row.faults[kind] for row in rows) for kind in FAULT_KINDS},
        sat_out=sum(row.sat_out for row in rows),
    )


def _ranked(rows: dict[int, Row], wins: Measure, points: Measure, house: Collection[int]) -> dict[int, Row]:
    """Best first. House bots stand where they would come, but take no rank. Equal records share one."""

    def merit(bot: int) -> tuple[float, float]:
        return -wins.means[bot], -points.means[bot]

    ordered = {bot: rows[bot] for bot in sorted(rows, key=lambda bot: (merit(bot), bot))}
    contestants = [bot for bot in ordered if bot not in house]
    ranks: dict[tuple[float, float], int] = {}
    for place, bot in enumerate(contestants, start=1):
        ordered[bot] = replace(ordered[bot], rank=ranks.setdefault(merit(bot), place))
    for bot, below in pairwise(contestants):
        deciding = points if wins.means[bot] == wins.means[below] else wins
        ordered[bot] = replace(ordered[bot], separated=deciding.separates(bot, below))
    return ordered
