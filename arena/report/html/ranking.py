"""A table of standings as columns, and a bot's line of it as the headlines of its page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from arena.model.figures import Figure
from arena.report.figures import MISSING, figure_cells, share_cells, with_margin
from arena.report.stages import progress_columns
from arena.stats.intervals import Estimate
from arena.stats.standings import Row, Standings, ranks_by_matches
from arena.store.plan import Table
from arena.text import plural

_AVERAGE_RATING = 1500


@dataclass(frozen=True)
class Column:
    label: str
    help: str
    estimates: Sequence[Estimate]
    cells: Sequence[tuple[str, str]]  # the figure, and in small type its interval
    par: float | None = None  # with one, the intervals are drawn too, and it is marked

    @cached_property
    def bars(self) -> list[dict[str, float]]:
        """Each row's marks, in per cent of an axis that holds them all."""
        assert self.par is not None
        marks = [
            {
                "par": self.par,
                "at": each.value,
                "low": each.value if each.low is None else each.low,
                "high": each.value if each.high is None else each.high,
            }
            for each in self.estimates
        ]
        ends = [end for row in marks for end in row.values()]
        start, length = min(ends), max(ends) - min(ends) or 1
        return [{name: 100 * (end - start) / length for name, end in row.items()} for row in marks]


def columns(standings: Standings, rows: Sequence[Row], table: Table | None) -> list[Column]:
    """What ranks the bots comes first, and is drawn. The overall standings have no `table`."""
    scoring, rank_by = standings.game.scoring, standings.rank_by
    wins, points = _wins(rows, table), _figure(scoring.points, rows)
    points = replace(points, par=fmean(row.points.value for row in rows))
    ratings = [row.rating for row in rows if row.rating]
    rating = [_margins("Rating", "Bradley–Terry, on the Elo scale", ratings, 0)] * (len(ratings) == len(rows))
    if table and table.staged:
        merits = [
            Column(each.label, each.help, list(map(Estimate, each.values)), [(c, "") for c in each.cells])
            for each in progress_columns(table, rows)
        ]
        rated = [] if ranks_by_matches(table, rank_by) else rating
        merits = [*rated, *merits, replace(wins, par=None), replace(points, par=None)]
    elif not table and standings.by_placings:
        merits = [_ranks(name, rows) for name in rows[0].ranks]
        return [*merits, _counts("Games", "Games played", [row.games for row in rows])]
    elif rank_by == "points":
        merits = [points, wins, *rating]
    elif rank_by == "rating" and rating:
        merits = [replace(rating[0], par=_AVERAGE_RATING), replace(wins, par=None), points]
    elif rank_by == "place":
        merits = [_place(rows, table), replace(wins, par=None), points, *rating]
    elif table:
        merits = [wins, points, *rating]
    else:
        scores = [row.score for row in rows]
        merits = [
            _margins("Overall score", "0 is par, and 1 always wins", scores, 3, "+", par=0),
            wins,
            points,
        ]
    return [
        *merits,
        _counts("Games", "Games played", [row.games for row in rows]),
        *(_figure(figure, rows) for figure in scoring.figures if figure != scoring.points),
        _counts("Faults", "Illegal replies, timeouts and crashes", [row.fault_count for row in rows]),
    ]


def headlines(standings: Standings, rows: Sequence[Row]) -> list[list[tuple[str, str, str]]]:
    """For each row with games, a few of a label, a figure and a remark. A browser rounds otherwise."""
    ranked = sum(row.rank is not None for row in rows)
    wins = Figure("", "", "Win share", "", "", percent=True, interval=True)

    def headline(figure: Figure, own: Estimate, all_bots: list[Estimate]) -> tuple[str, str, str]:
        remark = f"the average is {figure.text(fmean(each.value for each in all_bots))}"
        if own.low is not None and own.high is not None:
            remark = f"{figure.text(own.low)} to {figure.text(own.high)}"
        elif figure.interval:
            remark = "too few deals for an interval"
        return figure.label, figure.text(own.value), remark

    def rank(row: Row) -> tuple[str, str, str]:
        among = "a house bot" if row.rank is None else f"of {ranked}"
        return "Rank", str(row.rank or MISSING), f"{among}, in {plural(row.games, 'game')}"

    rows = [row for row in rows if row.games]
    figures = {wins: [row.win_share for row in rows]}
    figures |= {
        figure: [row.figures[figure.key] for row in rows] for figure in standings.game.scoring.figures
    }
    return [
        [rank(row), *(headline(figure, estimates[line], estimates) for figure, estimates in figures.items())]
        for line, row in enumerate(rows)
    ]


def _wins(rows: Sequence[Row], table: Table | None) -> Column:
    shares = [row.win_share for row in rows]
    cells = share_cells(rows, ranges=bool(table))
    if not table:
        return Column("Win share", "The weighted mean over the tables", shares, cells)
    return Column("Win share", "Games won, with a shared win split", shares, cells, 1 / table.players)


def _place(rows: Sequence[Row], table: Table | None) -> Column:
    if table:
        places = [row.place for row in rows]
        return _margins("Place", "The mean finishing place", places, 2, par=(table.players + 1) / 2)
    scores = [row.place_score for row in rows]
    return _margins("Overall score", "0 is the middle place, and 1 always first", scores, 3, "+", par=0)


def _ranks(tournament: str, rows: Sequence[Row]) -> Column:
    ranks = [row.ranks[tournament] for row in rows]
    best_first = [Estimate(-(rank or len(rows) + 1)) for rank in ranks]
    cells = [(str(rank or MISSING), "") for rank in ranks]
    return Column(tournament, "Its rank in this tournament", best_first, cells)


def _figure(figure: Figure, rows: Sequence[Row]) -> Column:
    return Column(
        figure.label, figure.help, [row.figures[figure.key] for row in rows], figure_cells(figure, rows)
    )


def _margins(
    label: str, help: str, estimates: list[Estimate], digits: int, sign: str = "", par: float | None = None
) -> Column:
    return Column(label, help, estimates, [with_margin(each, digits, sign) for each in estimates], par)


def _counts(label: str, help: str, counts: list[int]) -> Column:
    return Column(label, help, list(map(Estimate, counts)), [(f"{count:,}", "") for count in counts])
