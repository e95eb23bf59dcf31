"""How the standings' figures are written, so that the terminal and the report agree to the last digit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from arena.model.figures import Figure
from arena.report.stages import format_text, rule_text
from arena.stats.intervals import Estimate
from arena.stats.standings import Row, Standings, TableStandings, ranks_by_matches
from arena.store.plan import Table
from arena.store.think_times import ThinkTimes
from arena.text import plural, shorten

MISSING = "-"
_GROUPS_NAMED = 5


def caveats(standings: Standings) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes = []
    if standings.partial:
        played = f"{standings.played:,} of {plural(standings.planned, 'game')}"
        notes.append(f"Partial standings: {played} played so far.")
    if standings.excluded:
        dropped = plural(standings.played - sum(each.games for each in standings.tables), "game")
        notes.append(f"Excluded: {', '.join(standings.excluded)}. Their deals ({dropped}) do not count.")
        if any(each.table.draw for each in standings.tables):
            notes.append(
                "Entrants and pairings stay as they were played. In a Swiss, a match against an excluded bot "
                "counts as a bye. In a knockout, whoever lost to one stays out."
            )
    if standings.without_games and standings.overall:
        notes.append(f"No games that count: {', '.join(standings.without_games)}.")
    for standing in standings.tables:
        if repeats := standing.repeats * standing.table.rotations:
            notes.append(
                f"{standing.table.title}: {repeats:,} of {plural(standing.played, 'game')} repeat earlier "
                "ones move for move, so the intervals count them once. A longer `opening` varies them."
            )
        if standing.apart and not ranks_by_matches(standing.table, standings.rank_by):
            groups = " | ".join(shorten(", ".join(group), 200) for group in standing.apart[:_GROUPS_NAMED])
            notes.append(
                f"{standing.table.title}: {len(standing.apart):,} groups of bots never met, directly or "
                "through others, so their ratings and ranks cannot be compared. Play more games. "
                f"The groups: {groups}" + (" | ..." if standing.apart[_GROUPS_NAMED:] else ".")
            )
    return notes


def ranking_rule(standings: Standings, table: Table | None = None) -> str:
    """Completes "ranked by", for one table or else for the overall standings."""
    overall = table is None and len(standings.tables) > 1
    table = table or standings.tables[0].table
    if overall and standings.by_placings:
        return _placings_rule(standings)
    if not overall and table.draw and ranks_by_matches(table, standings.rank_by):
        return rule_text(table.draw)
    points = standings.game.scoring.points.label.lower()
    first = {"wins": "win share", "points": points, "place": "mean finishing place", "rating": "rating"}
    if overall:
        first = {by: f"{figure} averaged over the tables" for by, figure in first.items()}
        first |= {"wins": "overall score", "place": "overall score for place"}
    return f"{first[standings.rank_by]}, then by {'win share' if standings.rank_by == 'points' else points}"


def _placings_rule(standings: Standings) -> str:
    tables = {each.table.tournament: each.table for each in standings.tables}
    whole = [name for name, table in tables.items() if not table.play_off]
    whole = [name for name in whole if tables[name].weight] or whole
    play_offs = [name for name, table in reversed(tables.items()) if table.play_off and table.weight]
    last = f"the weighted mean of the places in {', '.join(whole)}" if whole[1:] else f"rank in {whole[0]}"
    return ", then by ".join([*(f"rank in {name}" for name in play_offs), last])


def table_title(standing: TableStandings) -> str:
    table = standing.table
    games = plural(standing.games, "game")
    if standing.played < table.games:
        games += f" so far of {table.games:,} (partial)"
    game = table.game
    varied = game.variant and game.variant.name
    settings = game.describe({key: value for key, value in table.settings.items() if key != varied})
    kind = [format_text(table.draw)] if table.draw else []
    seats = [] if table.staged else [f"{table.players} players"]
    return f"{table.title}: {', '.join([*kind, *seats, *settings, games])}"


def rank_cell(row: Row) -> str:
    return MISSING if row.rank is None else str(row.rank)


def line_labels(rows: Sequence[Row]) -> list[str]:
    """Short names that agree with the ranks: #1, a shared #2.1 and #2.2, and a house bot's H1."""
    sharing, seen, labels = Counter(row.rank for row in rows), Counter[int | None](), []
    for row in rows:
        seen[row.rank] += 1
        which = f".{seen[row.rank]}" if sharing[row.rank] > 1 else ""
        labels.append(f"H{seen[None]}" if row.rank is None else f"#{row.rank}{which}")
    return labels


def share_range(share: Estimate) -> str:
    return (
        "" if share.low is None or share.high is None else f"({share.low * 100:.1f}-{share.high * 100:.1f})"
    )


def with_margin(estimate: Estimate, digits: int, sign: str = "") -> tuple[str, str]:
    margin = estimate.margin
    return f"{estimate.value:{sign}z.{digits}f}", "" if margin is None else f"±{margin:.{digits}f}"


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    milliseconds = seconds * 1000
    return f"{milliseconds:.{2 if milliseconds < 10 else 1 if milliseconds < 100 else 0}f} ms"


def think_time_cells(times: ThinkTimes) -> list[str]:
    """The mean, the 99th percentile and the longest."""
    seconds = (times.mean, times.percentile(99), times.longest)
    return [duration(each) if times.moves else MISSING for each in seconds]


def figure_cells(figure: Figure, rows: Sequence[Row]) -> list[tuple[str, str]]:
    """Each row's value and its margin, with one more digit where a margin would else look like none."""
    estimates = [row.figures[figure.key] for row in rows]
    least = 0.5 / 10**figure.digits / (100 if figure.percent else 1)
    if any(0 < (estimate.margin or 0) < least for estimate in estimates):
        figure = replace(figure, digits=figure.digits + 1)
    return [
        (figure.text(each.value), "" if each.margin is None else f"±{figure.text(each.margin)}")
        if row.games
        else (MISSING, "")
        for row, each in zip(rows, estimates, strict=True)
    ]


def share_cells(rows: Sequence[Row], *, ranges: bool) -> list[tuple[str, str]]:
    """Of the win share. A bot that has had only byes has none."""
    return [
        (f"{row.win_share.value:.1%}", share_range(row.win_share) * ranges) if row.games else (MISSING, "")
        for row in rows
    ]
