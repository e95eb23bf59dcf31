"""The standings as people read them: in a terminal, or as Markdown."""

from collections.abc import Iterator, Sequence

from arena.model.record import FAULT_KINDS
from arena.model.settings import Variant
from arena.report.figures import (
    MISSING,
    caveats,
    figure_cells,
    line_labels,
    rank_cell,
    ranking_rule,
    share_range,
    table_title,
    think_time_cells,
    with_margin,
)
from arena.report.spreadsheet import SHEET_FORMATS
from arena.report.standings_data import standings_json, standings_sheet
from arena.stats.standings import Row, Standings, TableStandings
from arena.terminal.grid import Grid, paired, render_blocks

MOST_RIVALS_SHOWN = 12
_SCORES = {
    "wins": ": a score of 0 is par, and 1 always wins",
    "place": ": a score of 0 is the middle place, 1 always first and -1 always last",
}


def render_standings(standings: Standings, format: str) -> str | bytes:
    """`format` is text, markdown, csv, json or excel, which alone gives bytes. Text has no final newline."""
    if format == "json":
        return standings_json(standings)
    if format in SHEET_FORMATS:
        return standings_sheet(standings, format)
    return render_blocks(_blocks(standings), format)


def render_team_standing(standings: Standings, team: str) -> str:
    """One bot's rank in words, and then the standings."""
    ranked = [row for row in standings.overall if row.rank]
    own = next((row for row in ranked if row.bot == team), None)
    place = (
        f"has rank {own.rank:,} of {len(ranked):,} overall, ranked by {ranking_rule(standings)}"
        if own
        else "has no rank"
    )
    return render_blocks([f"{team} {place}.", *_blocks(standings)], "text")


def _blocks(standings: Standings) -> Iterator[Grid | str]:
    for standing in standings.tables:
        if not standing.rows:
            reason = "every deal had an excluded bot" if standing.played else "no games yet"
            yield f"{standing.table.title}: {reason}."
            continue
        yield _ranking(table_title(standing), standing.rows, standings, overall=False)
        if standing.table.drawn:
            yield _head_to_head(standing)
    for name, tables in standings.tournaments().items():
        if standings.game.variant and len(tables) > 1 and any(each.rows for each in tables):
            yield _by_variant(name, standings.game.variant, tables, standings.overall)
    if standings.overall:
        yield _faults_and_times(standings)
        if len(standings.tables) > 1:
            title = "Overall (partial)" if standings.partial else "Overall"
            yield _ranking(
                title + _SCORES.get(standings.rank_by, ""), standings.overall, standings, overall=True
            )
    if standings.overall:
        yield _legend(standings)
    yield from caveats(standings)


def _legend(standings: Standings) -> str:
    rows = [row for each in standings.tables for row in each.rows] + standings.overall
    notes = ["Intervals are 95%.", standings.game.scoring.legend]
    if len(standings.tables) > 1:
        at_table = ranking_rule(standings, overall=False)
        notes.append(f"A table ranks by {at_table}; the whole run by {ranking_rule(standings)}.")
    elif standings.rank_by != "wins":
        notes.append(f"Bots rank by {ranking_rule(standings)}.")
    if any(row.separated is False for row in rows):
        notes.append("A ~ marks a bot that the data cannot separate from the next in rank.")
    if any(row.rank is None for row in rows):
        notes.append("House bots have no rank.")
    return " ".join(filter(None, notes))


def _ranking(title: str, rows: Sequence[Row], standings: Standings, *, overall: bool) -> Grid:
    columns = {
        "rank": [rank_cell(row) + (" ~" if row.separated is False else "") for row in rows],
        "bot": [row.bot for row in rows],
        "games": [f"{row.games:,}" for row in rows],
    }
    if standings.rank_by == "rating":
        columns["rating"] = _ratings(rows)
    elif standings.rank_by == "place" and not overall:
        columns["place"] = paired(with_margin(row.place, 2) for row in rows)
    elif standings.rank_by != "points" and overall:
        scores = (row.score if standings.rank_by == "wins" else row.place_score for row in rows)
        columns["score"] = paired(with_margin(score, 3, sign="+") for score in scores)
    shares = ((f"{row.win_share.value:.1%}", "" if overall else share_range(row.win_share)) for row in rows)
    columns["win share"] = paired(shares)
    for figure in standings.game.scoring.figures:
        columns[figure.heading] = paired(figure_cells(figure, rows))
    columns["faults"] = [f"{row.fault_count:,}" for row in rows]
    return Grid(title, list(columns), list(zip(*columns.values(), strict=True)))


def _ratings(rows: Sequence[Row]) -> list[str]:
    return paired(with_margin(row.rating, 0) if row.rating else (MISSING, "") for row in rows)


def _head_to_head(standing: TableStandings) -> Grid:
    rows = standing.rows
    rivals = range(min(len(rows), MOST_RIVALS_SHOWN))
    title = f"{standing.table.title}: rating, and % of games finished above each rival"
    if len(rivals) < len(rows):
        title += f" (the first {len(rivals)}; CSV and JSON have all)"
    ratings = _ratings(rows)
    named = sum(max(len(row.bot), 3) + 2 for row in rows) + max(len(row.bot) for row in rows) <= 80
    named &= len(rivals) == len(rows) and all(row.bot.isascii() and row.bot.isprintable() for row in rows)
    lines, short = [], line_labels(rows)
    for place, (row, rating) in enumerate(zip(rows, ratings, strict=True)):
        shares = (standing.head_to_head(place, rival)[0] for rival in rivals)
        cells = [MISSING if share is None else f"{share * 100:.0f}" for share in shares]
        lines.append([rank_cell(row) if named else short[place], row.bot, rating, *cells])
    labels = [rows[rival].bot if named else short[rival] for rival in rivals]
    return Grid(title, ["rank", "bot", "rating", *labels], lines)


def _by_variant(
    tournament: str, variant: Variant, tables: Sequence[TableStandings], overall: Sequence[Row]
) -> Grid:
    columns = [{row.bot: f"{row.win_share.value:.1%}" for row in each.rows} for each in tables]
    present = {bot: None for column in columns for bot in column}
    bots = {row.bot: None for row in overall if row.bot in present} | present
    return Grid(
        f"{tournament}: win share by {variant.meaning or variant.name}",
        ["bot", *(str(each.table.variant) for each in tables)],
        [[bot, *(column.get(bot, MISSING) for column in columns)] for bot in bots],
        name_column=0,
    )


def _faults_and_times(standings: Standings) -> Grid:
    lines = []
    for row in standings.overall:
        counts = [f"{count:,}" for count in (*row.faults.values(), row.sat_out)]
        lines.append([row.bot, *counts, *think_time_cells(standings.think_times[row.bot])])
    header = ["bot", *FAULT_KINDS, "games sat out", "mean time", "99th pct", "longest"]
    return Grid("Faults and think times", header, lines, name_column=0)
