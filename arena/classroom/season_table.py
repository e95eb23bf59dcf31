"""A season as a table: for people, for scripts and for a grade book."""

import json

from arena.classroom.season import Mark, Season, SeasonRow
from arena.report.figures import MISSING
from arena.report.spreadsheet import SHEET_FORMATS, render_sheet
from arena.report.standings_data import rounded
from arena.terminal.grid import Grid, paired, render_blocks
from arena.text import plural

_DIGITS = {"wins": 3, "place": 3, "points": 1, "rating": 0}
_MISSED = {
    "lowest": "A missed week counts as that week's lowest score.",
    "skip": "A missed week does not count.",
}


def render_season(season: Season, format: str) -> str | bytes:
    if format == "json":
        weeks = [{"week": week.label, "weight": week.weight} for week in season.weeks]
        rows = [_heading(row) | {"weeks": list(map(_mark_fields, weeks, row.marks))} for row in season.rows]
        return json.dumps(
            {"rank_by": season.rank_by, "rule": _rule(season), "weeks": weeks, "rows": rows}, indent=2
        )
    if format in SHEET_FORMATS:
        lines = [_heading(row) | _sheet_cells(season, row) for row in season.rows]
        return render_sheet(list(lines[0]), lines, format)

    def shown(score: float | None) -> str:
        return MISSING if score is None else f"{score:z.{_DIGITS[season.rank_by]}f}"

    columns = [
        [str(row.rank or MISSING) for row in season.rows],
        [row.bot for row in season.rows],
        [shown(row.score) for row in season.rows],
        *(
            paired((shown(mark.score), "m" * mark.missed + "d" * mark.dropped) for mark in marks)
            for marks in zip(*(row.marks for row in season.rows), strict=True)
        ),
    ]
    weighted = len({week.weight for week in season.weeks}) > 1
    labels = [week.label + (f" (×{week.weight:g})" if weighted else "") for week in season.weeks]
    grid = Grid(
        f"Season of {plural(len(labels), 'week')}",
        ["rank", "bot", "score", *labels],
        list(zip(*columns, strict=True)),
    )
    return render_blocks([grid, f"{_rule(season)} An m marks a missed week, and a d a dropped one."], format)


def _rule(season: Season) -> str:
    scale = {
        "wins": "its win share, on a scale where par is 0 and always winning is 1",
        "place": "its mean place, on a scale from -1 (always last) to 1 (always first)",
        "points": f"its {season.unit}",
        "rating": "its rating",
    }[season.rank_by]
    dropped = f", without its worst {season.drop_worst}, missed ones first" if season.drop_worst else ""
    season_rule = f"Its season is the weighted mean of its weeks{dropped}. {_MISSED[season.missed]}"
    return f"A bot's score for a week is {scale}. {season_rule}"


def _heading(row: SeasonRow) -> dict[str, object]:
    return {
        "bot": row.bot,
        "rank": row.rank,
        "score": rounded(row.score),
        "missed": sum(m.missed for m in row.marks),
    }


def _mark_fields(week: dict[str, object], mark: Mark) -> dict[str, object]:
    return {
        "week": week["week"],
        "score": rounded(mark.score),
        "missed": mark.missed,
        "dropped": mark.dropped,
    }


def _sheet_cells(season: Season, row: SeasonRow) -> dict[str, object]:
    """Scores stay plain numbers, and the marks get columns of their own."""
    marks = list(zip((week.label for week in season.weeks), row.marks, strict=True))
    return {f"score {label}": rounded(mark.score) for label, mark in marks} | {
        "missed_weeks": " ".join(label for label, mark in marks if mark.missed),
        "dropped_weeks": " ".join(label for label, mark in marks if mark.dropped),
    }
