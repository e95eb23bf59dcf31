"""The standings as people read them: in a terminal, or as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from arena.model.record import FAULT_KINDS
from arena.model.settings import Variant
from arena.report.bracket_text import Drawing, bracket_blocks
from arena.report.figures import (
    MISSING,
    caveats,
    figure_cells,
    line_labels,
    rank_cell,
    ranking_rule,
    share_cells,
    table_title,
    think_time_cells,
    with_margin,
)
from arena.report.spreadsheet import SHEET_FORMATS
from arena.report.stages import match_rule, progress_columns
from arena.report.standings_data import standings_json, standings_sheet
from arena.stats.standings import Row, Standings, TableStandings, ranks_by_matches
from arena.store.plan import Table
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
    return _rendered(_blocks(standings, format), format)


def render_team_standing(standings: Standings, team: str) -> str:
    """One bot's rank in words, and then the standings."""
    ranked = [row for row in standings.overall if row.rank]
    own = next((row for row in ranked if row.bot == team), None)
    place = (
        f"has rank {own.rank:,} of {len(ranked):,} overall, ranked by {ranking_rule(standings)}"
        if own
        else "has no rank"
    )
    return _rendered([f"{team} {place}.", *_blocks(standings, "text")], "text")


def _rendered(blocks: Iterable[Grid | Drawing | str], format: str) -> str:
    return "\n\n".join(
        block.text if isinstance(block, Drawing) else render_blocks([block], format) for block in blocks
    )


def _blocks(standings: Standings, format: str) -> Iterator[Grid | Drawing | str]:
    for standing in standings.tables:
        if not standing.rows:
            reason = "every deal had an excluded bot" if standing.played else "no games yet"
            yield f"{standing.table.title}: {reason}."
            continue
        table = standing.table
        yield _ranking(table_title(standing), standing.rows, standings, table)
        if table.draw and table.staged:
            yield from bracket_blocks(standing, standings, drawn=format == "text")
            yield f"{table.title} ranks by {ranking_rule(standings, table)}. {match_rule(table.draw)}"
        elif table.drawn:
            yield _head_to_head(standing)
    for name, tables in standings.tournaments().items():
        if standings.game.variant and len(tables) > 1 and any(each.rows for each in tables):
            yield _by_variant(name, standings.game.variant, tables, standings.overall)
    if standings.overall:
        yield _faults_and_times(standings)
        if len(standings.tables) > 1:
            title = "Overall (partial)" if standings.partial else "Overall"
            if standings.by_placings:
                yield _placings(title, standings.overall)
            else:
                yield _ranking(title + _SCORES.get(standings.rank_by, ""), standings.overall, standings, None)
    if standings.overall:
        yield _legend(standings)
    yield from caveats(standings)


def _legend(standings: Standings) -> str:
    rows = [row for each in standings.tables for row in each.rows] + standings.overall
    notes = ["Intervals are 95%.", standings.game.scoring.legend]
    leagues = [each.table for each in standings.tables if not each.table.staged]
    if len(standings.tables) > 1 and leagues:
        kind = "table" if len(leagues) == len(standings.tables) else "league"
        at_table = ranking_rule(standings, leagues[0])
        notes.append(f"A {kind} ranks by {at_table}; the whole run by {ranking_rule(standings)}.")
    elif len(standings.tables) > 1:
        notes.append(f"The whole run ranks by {ranking_rule(standings)}.")
    elif leagues and standings.rank_by != "wins":
        notes.append(f"Bots rank by {ranking_rule(standings)}.")
    if any(row.separated is False for row in rows):
        notes.append("A ~ marks a bot that the data cannot separate from the next in rank.")
    if any(row.rank is None for row in rows):
        notes.append("House bots have no rank.")
    return " ".join(filter(None, notes))


def _ranking(title: str, rows: Sequence[Row], standings: Standings, table: Table | None) -> Grid:
    overall = table is None
    columns = {
        "rank": [rank_cell(row) + (" ~" if row.separated is False else "") for row in rows],
        "bot": [row.bot for row in rows],
        **{each.label.lower(): each.cells for each in (progress_columns(table, rows) if table else ())},
        "games": [f"{row.games:,}" for row in rows],
    }
    if table and table.staged:
        if not ranks_by_matches(table, standings.rank_by):
            columns["rating"] = _ratings(rows)
    elif standings.rank_by == "rating":
        columns["rating"] = _ratings(rows)
    elif standings.rank_by == "place" and not overall:
        columns["place"] = paired(with_margin(row.place, 2) for row in rows)
    elif standings.rank_by != "points" and overall:
        scores = (row.score if standings.rank_by == "wins" else row.place_score for row in rows)
        columns["score"] = paired(with_margin(score, 3, sign="+") for score in scores)
    columns["win share"] = paired(share_cells(rows, ranges=bool(table and not table.staged)))
    scoring = standings.game.scoring
    for figure in [scoring.points] if table and table.staged else scoring.figures:
        columns[figure.heading] = paired(figure_cells(figure, rows))
    columns["faults"] = [f"{row.fault_count:,}" for row in rows]
    return Grid(title, list(columns), list(zip(*columns.values(), strict=True)))


def _placings(title: str, rows: Sequence[Row]) -> Grid:
    lines = [
        [rank_cell(row), row.bot, *(str(rank or MISSING) for rank in row.ranks.values()), f"{row.games:,}"]
        for row in rows
    ]
    return Grid(f"{title}, with the rank in each tournament", ["rank", "bot", *rows[0].ranks, "games"], lines)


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
    columns = [{row.bot: f"{row.win_share.value:.1%}" for row in each.rows if row.games} for each in tables]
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
