"""The standings as people read them: in a terminal, or as Markdown."""

from collections.abc import Iterator, Sequence

from arena.game.record import FAULT_KINDS
from arena.results.intervals import Estimate
from arena.results.standings import Row, Standings, TableStandings
from arena.text import plural
from arena.views.grid import Grid, markdown_text, paired, wrapped
from arena.views.standings_data import standings_csv, standings_json

MOST_RIVALS_SHOWN = 12
MISSING = "-"

Block = Grid | str


def render_standings(standings: Standings, format: str) -> str:
    """`format` is text, markdown, csv or json. The result has no final newline."""
    if format == "json":
        return standings_json(standings)
    if format == "csv":
        return standings_csv(standings)
    draw, escape = {"text": (Grid.text, wrapped), "markdown": (Grid.markdown, markdown_text)}[format]
    return "\n\n".join(draw(b) if isinstance(b, Grid) else escape(b) for b in _blocks(standings))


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


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    milliseconds = seconds * 1000
    return f"{milliseconds:.{2 if milliseconds < 10 else 1 if milliseconds < 100 else 0}f} ms"


def _blocks(standings: Standings) -> Iterator[Block]:
    for standing in standings.tables:
        if not standing.rows:
            reason = "every deal had an excluded bot" if standing.played else "no games yet"
            yield f"{standing.table.title}: {reason}."
            continue
        yield _ranking(_title(standing), standing.rows, overall=False)
        if standing.table.drawn:
            yield _head_to_head(standing)
    for name, tables in standings.tournaments().items():
        if len(tables) > 1 and any(each.rows for each in tables):
            yield _against_hidden(name, tables, standings.overall)
    if standings.overall:
        yield _conduct(standings)
        if len(standings.tables) > 1:
            title = "Overall (partial)" if standings.partial else "Overall"
            yield _ranking(
                f"{title}: a score of 0 is par, and 1 always wins", standings.overall, overall=True
            )
    if legend := _legend(standings):
        yield legend
    yield from caveats(standings)


def _title(standing: TableStandings) -> str:
    table = standing.table
    games = plural(standing.games, "game")
    if standing.played < table.games:
        games += f" so far of {table.games:,} (partial)"
    return f"{table.title}: {table.players} players, {plural(table.rounds, 'round')}, {games}"


def _legend(standings: Standings) -> str:
    rows = [row for each in standings.tables for row in each.rows] + standings.overall
    notes = ["Intervals are 95%. Total is a game's mean, and spent is a round's."] if rows else []
    if any(row.separated is False for row in rows):
        notes.append("A ~ marks a bot that the data cannot separate from the next in rank.")
    if any(row.rank is None for row in rows):
        notes.append("House bots have no rank.")
    return " ".join(notes)


def _ranking(title: str, rows: Sequence[Row], *, overall: bool) -> Grid:
    columns = {
        "rank": [_rank(row) + (" ~" if row.separated is False else "") for row in rows],
        "bot": [row.bot for row in rows],
        "games": [f"{row.games:,}" for row in rows],
    }
    if overall:
        columns["score"] = paired(_with_margin(row.score, 3, sign="+") for row in rows)
    shares = ((f"{row.win_share.value:.1%}", "" if overall else _range(row.win_share)) for row in rows)
    digits = 2 if any(0 < (row.points.margin or 0) < 0.05 for row in rows) else 1
    columns |= {
        "win share": paired(shares),
        "total": [f"{row.mean_total:.1f}" for row in rows],
        "points/round": paired(_with_margin(row.points, digits) for row in rows),
        "sevens": [f"{row.sevens:.1%}" for row in rows],
        "spent": [f"{row.spent:.1f}" for row in rows],
        "faults": [f"{row.fault_count:,}" for row in rows],
    }
    return Grid(title, list(columns), list(zip(*columns.values(), strict=True)))


def _head_to_head(standing: TableStandings) -> Grid:
    rows = standing.rows
    rivals = range(min(len(rows), MOST_RIVALS_SHOWN))
    title = f"{standing.table.title}: rating, and % of games finished above each rival"
    if len(rivals) < len(rows):
        title += f" (the first {len(rivals)}; CSV and JSON have all)"
    ratings = paired(_with_margin(row.rating, 0) if row.rating else (MISSING, "") for row in rows)
    # Ranks can be shared or missing, so rivals go by name where there is room, and else by line.
    named = sum(max(len(row.bot), 3) + 2 for row in rows) + max(len(row.bot) for row in rows) <= 80
    named &= len(rivals) == len(rows) and all(row.bot.isascii() and row.bot.isprintable() for row in rows)
    lines = []
    for place, (row, rating) in enumerate(zip(rows, ratings, strict=True)):
        shares = (standing.head_to_head(place, rival)[0] for rival in rivals)
        cells = [MISSING if share is None else f"{share * 100:.0f}" for share in shares]
        lines.append([_rank(row) if named else f"#{place + 1}", row.bot, rating, *cells])
    labels = [rows[rival].bot if named else f"#{rival + 1}" for rival in rivals]
    return Grid(title, ["rank" if named else "line", "bot", "rating", *labels], lines)


def _against_hidden(tournament: str, tables: Sequence[TableStandings], overall: Sequence[Row]) -> Grid:
    columns = [{row.bot: f"{row.win_share.value:.1%}" for row in each.rows} for each in tables]
    present = {bot: None for column in columns for bot in column}
    bots = {row.bot: None for row in overall if row.bot in present} | present
    return Grid(
        f"{tournament}: win share by the number of hidden letters",
        ["bot", *(str(each.table.hidden) for each in tables)],
        [[bot, *(column.get(bot, MISSING) for column in columns)] for bot in bots],
        name_column=0,
    )


def _conduct(standings: Standings) -> Grid:
    lines = []
    for row in standings.overall:
        times = standings.think_times[row.bot]
        seconds = (times.mean, times.percentile(99), times.longest)
        counts = [f"{count:,}" for count in (*row.faults.values(), row.sat_out)]
        lines.append([row.bot, *counts, *(duration(each) if times.moves else MISSING for each in seconds)])
    header = ["bot", *FAULT_KINDS, "games sat out", "mean time", "99th pct", "longest"]
    return Grid("Faults and think times", header, lines, name_column=0)


def _rank(row: Row) -> str:
    return MISSING if row.rank is None else str(row.rank)


def _range(share: Estimate) -> str:
    return (
        "" if share.low is None or share.high is None else f"({share.low * 100:.1f}-{share.high * 100:.1f})"
    )


def _with_margin(estimate: Estimate, digits: int, sign: str = "") -> tuple[str, str]:
    margin = estimate.margin
    return f"{estimate.value:{sign}z.{digits}f}", "" if margin is None else f"±{margin:.{digits}f}"
