"""How the standings' figures are written, so that the terminal and the report agree to the last digit."""

from collections.abc import Sequence

from arena.stats.intervals import Estimate
from arena.stats.standings import Row, Standings, TableStandings
from arena.store.think_times import ThinkTimes
from arena.text import plural

MISSING = "-"


def caveats(standings: Standings) -> list[str]:
    """What a reader must know before trusting the figures."""
    notes = []
    if standings.partial:
        played = f"{standings.played:,} of {plural(standings.planned, 'game')}"
        notes.append(f"Partial standings: {played} played so far.")
    if standings.excluded:
        dropped = plural(standings.played - sum(each.games for each in standings.tables), "game")
        notes.append(f"Excluded: {', '.join(standings.excluded)}. Their deals ({dropped}) do not count.")
    if standings.without_games and standings.overall:
        notes.append(f"No games that count: {', '.join(standings.without_games)}.")
    return notes


def table_title(standing: TableStandings) -> str:
    table = standing.table
    games = plural(standing.games, "game")
    if standing.played < table.games:
        games += f" so far of {table.games:,} (partial)"
    return f"{table.title}: {table.players} players, {plural(table.rounds, 'round')}, {games}"


def rank_cell(row: Row) -> str:
    return MISSING if row.rank is None else str(row.rank)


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


def points_digits(rows: Sequence[Row]) -> int:
    """One decimal, or two where a margin would else look like none."""
    return 2 if any(0 < (row.points.margin or 0) < 0.05 for row in rows) else 1
