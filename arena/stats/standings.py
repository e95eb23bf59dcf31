"""The standings of a run: every figure that the terminal, the files and the report show."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from math import inf

from arena.errors import ArenaError
from arena.game import Game
from arena.model.figures import RankBy
from arena.model.record import FAULT_KINDS
from arena.stats.deals import Floats, read_deals
from arena.stats.intervals import Estimate, weighted_mean
from arena.stats.matches import Match, read_matches
from arena.stats.measure import Blend
from arena.stats.placings import (
    Measures,
    Merits,
    Order,
    Progress,
    by_measures,
    final_merits,
    places,
    placing_scores,
    ranks_of,
    staged_merits,
)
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
    progress: Progress = field(default_factory=dict)  # in a Swiss or a knockout
    # Overall, in a run that is ranked by placings: from -1 to 1, and its rank in each tournament.
    placing_score: float | None = None
    ranks: dict[str, int | None] = field(default_factory=dict)

    @property
    def fault_count(self) -> int:
        return sum(self.faults.values())


@dataclass(frozen=True, slots=True)
class TableStandings:
    table: Table
    played: int  # games stored, counting those of excluded bots
    rows: list[Row]  # best first; in a league, a bot with no game has no row
    ahead: Floats  # [row, row]: games in which one finished above the other, a tie as half
    apart: list[list[str]]  # groups of bots that never met, directly or through others, if there are such
    repeats: int = 0  # deals that only repeat an earlier one
    matches: Sequence[Sequence[Match]] = ()  # by stage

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
    game: Game
    rank_by: RankBy
    tables: list[TableStandings]
    overall: list[Row]
    think_times: dict[str, ThinkTimes]
    excluded: list[str]
    without_games: list[str]
    names: Sequence[str] = ()  # of all the plan's bots

    @property
    def by_placings(self) -> bool:
        """Whether the overall order is one of placings, and no mean of games."""
        return any(each.table.draw and each.table.weight for each in self.tables)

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
    numbers = {name: bot for bot, name in enumerate(names)}
    orders: dict[str, Order] = {}
    blends = Blend(len(names)), Blend(len(names))
    records: dict[int, list[tuple[Row, float]]] = {}
    tables = []
    for number, table in enumerate(plan.tables):
        standing, merits, measures = _table_standings(results, number, excluded, house, rank_by)
        tables.append(standing)
        for row in standing.rows:
            records.setdefault(numbers[row.bot], []).append((row, table.weight))
        if table.weight:
            for blend, measure in zip(blends, measures, strict=True):
                blend.add(measure, table.weight)
        if any(each.draw for each in plan.tables):
            orders.setdefault(table.tournament, Order(table)).add(merits, measures)
    if any(table.draw and table.weight for table in plan.tables):
        overall = _overall_by_placings(records, orders, house)
    else:
        counted = {bot: record for bot, record in records.items() if any(weight for _, weight in record)}
        rows = {bot: _overall_row(record, rated=rank_by == "rating") for bot, record in counted.items()}
        measures = blends[0].measure(), blends[1].measure()
        overall = _ranked(rows, by_measures(sorted(rows), measures), house, measures)
    return Standings(
        game=plan.game,
        rank_by=rank_by,
        tables=tables,
        overall=list(overall.values()),
        think_times=results.think_times(),
        excluded=[names[bot] for bot in excluded],
        without_games=[name for bot, name in enumerate(names) if bot not in records and bot not in excluded],
        names=names,
    )


def tournament_places(results: Results, table_numbers: Sequence[int]) -> dict[int, float]:
    """Each bot's place over one tournament's tables, as the run itself ranks."""
    order = Order(results.plan.tables[table_numbers[0]])
    for number in table_numbers:
        order.add(*_table_standings(results, number, (), (), results.plan.rank_by)[1:])
    return places(order.merits())


def _table_standings(
    results: Results, number: int, excluded: Collection[int], house: Collection[int], rank_by: RankBy
) -> tuple[TableStandings, Merits, Measures]:
    table, names, played = results.plan.tables[number], results.plan.names, results.played[number]
    repeats, matches = repeated_deals(results, number), read_matches(results, number)
    read = partial(read_deals, results, number, excluded, repeats)
    tally = Tally(table, len(names), read, rank_by, results.plan.scoring)
    measures, by_matches = merits_of(tally, rank_by), ranks_by_matches(table, rank_by)
    merits = by_measures([bot for bot in range(len(names)) if tally.games[bot]], measures)
    progress: dict[int, Progress] = {}
    if table.draw and matches and played:
        staged, progress = staged_merits(table.draw, matches, excluded)
        # A bot that has had only a bye has no rating.
        merits = staged if by_matches else {bot: merits.get(bot, (-inf,)) for bot in staged}
    rows = {bot: _table_row(tally, bot, names[bot], progress.get(bot, {})) for bot in merits}
    rows = _ranked(rows, merits, house, None if by_matches else measures)
    ahead = tally.ahead[list(rows)][:, list(rows)]
    apart = [[names[bot] for bot in group] for group in tally.groups] if tally.groups[1:] else []
    repeated = [*repeats.values()].count(0)
    standing = TableStandings(table, played, list(rows.values()), ahead, apart, repeated, matches)
    return standing, merits, measures


def ranks_by_matches(table: Table, rank_by: RankBy) -> bool:
    """Of the figures of games, only a rating allows for the rivals that a Swiss gave each bot."""
    return bool(table.draw and table.staged and (table.draw.pairing, rank_by) != ("swiss", "rating"))


def _overall_by_placings(
    records: Mapping[int, Sequence[tuple[Row, float]]], orders: Mapping[str, Order], house: Collection[int]
) -> dict[int, Row]:
    merits = final_merits(list(orders.values()))
    scores = placing_scores({bot: merit for bot, merit in merits.items() if bot not in house})
    ranks = {name: ranks_of(order.merits(), house) for name, order in orders.items()}
    rows = {
        bot: replace(
            _overall_row(records[bot], rated=False),
            placing_score=scores.get(bot),
            ranks={name: own.get(bot) for name, own in ranks.items()},
        )
        for bot in merits
    }
    return _ranked(rows, merits, house)


def merits_of(tally: Tally, rank_by: RankBy) -> Measures:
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


def _table_row(tally: Tally, bot: int, name: str, progress: Progress) -> Row:
    win_share, scoring = tally.win_share_of(bot), tally.scoring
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
        rating=tally.rating.estimate(bot) if tally.rating and tally.games[bot] else None,
        progress=progress,
    )


def _overall_row(record: Sequence[tuple[Row, float]], *, rated: bool) -> Row:
    """Counts are summed over a bot's tables, and means are weighted."""
    rows = [row for row, _ in record]
    weighted = [(row, weight) for row, weight in record if weight and row.games]
    # By placings, a bot has a rank also if it missed the only table with a weight, or has had only byes.
    weighted = weighted or [(row, 1.0) for row in rows if row.games] or [(rows[0], 1.0)]
    counted, weights = zip(*weighted, strict=True)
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


def _ranked(
    rows: dict[int, Row], merits: Merits, house: Collection[int], measures: Measures | None = None
) -> dict[int, Row]:
    """Best first, with house bots where they would come. The `measures` are those behind the merits."""
    ranks = ranks_of(merits, house)
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    ordered = {bot: replace(rows[bot], rank=ranks.get(bot)) for bot in best_first}
    if measures:
        first, second = measures
        for bot, below in pairwise(ranks):
            deciding = second if first.means[bot] == first.means[below] else first
            ordered[bot] = replace(ordered[bot], separated=deciding.separates(bot, below))
    return ordered
