"""A season as a table: for people, for scripts and for a grade book."""

import json
from collections.abc import Mapping
from dataclasses import replace

from arena.classroom.marks import Contestant, Grades
from arena.classroom.season import Season, SeasonRow, WeekResult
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


def under_pseudonyms(grades: Grades, aliases: Mapping[str, str]) -> Grades:
    """Without the people and the reasons. Ties go by pseudonym, since a roster's order may be known."""
    rows = [
        replace(row, bot=aliases[row.bot], weeks=[replace(each, excused=False) for each in row.weeks])
        for row in grades.season.rows
    ]
    bots = {aliases[bot]: Contestant(None, {}, mark=each.mark) for bot, each in grades.bots.items()}
    season = grades.season.with_rows(sorted(rows, key=lambda row: row.bot))
    return replace(grades, season=season, bots=bots, people=[])


def render_season(grades: Grades, format: str) -> str | bytes:
    season, marked = grades.season, grades.marking.scale is not None
    if format == "json":
        weeks = [{"week": week.label, "weight": week.weight} for week in season.weeks]
        rows = [
            _heading(row, grades) | {"weeks": list(map(_week_fields, weeks, row.weeks))}
            for row in season.rows
        ]
        fields = {"rank_by": season.rank_by, "rule": stated_rule(grades), "weeks": weeks, "rows": rows}
        people = [_person_fields(each, season) for each in grades.people]
        return json.dumps(fields | ({"people": people} if marked else {}), indent=2)
    if format in SHEET_FORMATS:
        lines = [_heading(row, grades) | _sheet_cells(season, row) for row in season.rows]
        return render_sheet(list(lines[0]), lines, format)

    def shown(score: float | None) -> str:
        return MISSING if score is None else f"{score:z.{_DIGITS[season.rank_by]}f}"

    columns = [
        [str(row.rank or MISSING) for row in season.rows],
        [row.bot for row in season.rows],
        [shown(row.score) for row in season.rows],
        *([[_shown_mark(grades.bots[row.bot]) for row in season.rows]] * marked),
        *(
            paired(
                (shown(each.score), "m" * each.missed + "d" * each.dropped + "e" * each.excused)
                for each in week
            )
            for week in zip(*(row.weeks for row in season.rows), strict=True)
        ),
    ]
    weighted = len({week.weight for week in season.weeks}) > 1
    labels = [week.label + (f" (×{week.weight:g})" if weighted else "") for week in season.weeks]
    heading = ["rank", "bot", "score", *["mark"] * marked, *labels]
    blocks: list[Grid | str] = [
        Grid(f"Season of {plural(len(labels), 'week')}", heading, list(zip(*columns, strict=True)))
    ]
    if marked and grades.people:
        cells = [
            (each.person.shown, ", ".join(each.bot_names), shown(each.score), _shown_mark(each))
            for each in grades.people
            if each.person
        ]
        blocks.append(Grid("Marks", ["person", "bots", "score", "mark"], cells))
    legend = "An m marks a missed week, and a d a dropped one." + " An e is excused." * any(
        each.excused for row in season.rows for each in row.weeks
    )
    return render_blocks([*blocks, *reasons(grades), f"{stated_rule(grades)} {legend}"], format)


def reasons(grades: Grades) -> list[str]:
    """For each excuse and penalty: of each person, and of each bot that has none."""
    with_people = {bot for each in grades.people for bot in each.bot_names}
    everyone = [
        *((each.person.shown, each) for each in grades.people if each.person),
        *((bot, each) for bot, each in grades.bots.items() if bot not in with_people),
    ]
    return [
        f"{who}: {'; '.join(notes)}." for who, each in everyone if (notes := each.notes(grades.season.weeks))
    ]


def stated_rule(grades: Grades) -> str:
    marking, sentences = grades.marking, [_rule(grades.season)]
    if weeks := ", ".join(grades.season.by_placings):
        sentences.append(f"In {weeks}, the score is its placing, from 1 for the first to -1 for the last.")
    if marking.excuses:
        sentences.append("An excused week does not count.")
    if marking.scale:
        low, high = marking.scale
        sentences.append(
            f"Marks rise evenly with the score, from {low:g} for the lowest season to {high:g} for the"
            " highest, before excuses and penalties. A person's week is that of the bot they were in."
        )
    if marking.late_penalty:
        sentences.append(f"Each late version costs {marking.late_penalty:g}.")
    return " ".join(sentences)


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


def _shown_mark(contestant: Contestant) -> str:
    return MISSING if contestant.mark is None else f"{contestant.mark:.2f}"


def _heading(row: SeasonRow, grades: Grades) -> dict[str, object]:
    missed, own = sum(each.missed for each in row.weeks), grades.bots[row.bot]
    fields: dict[str, object] = {
        "bot": row.bot,
        "rank": row.rank,
        "score": rounded(row.score),
        "missed": missed,
    }
    if grades.marking.scale:
        fields["mark"] = own.mark
    if grades.marking.scale or grades.marking.excuses:
        fields["notes"] = ". ".join(own.notes(grades.season.weeks))
    return fields


def _person_fields(each: Contestant, season: Season) -> dict[str, object]:
    assert each.person
    figures = {"score": rounded(each.score), "mark": each.mark, "notes": ". ".join(each.notes(season.weeks))}
    return {"name": each.person.name, "id": each.person.id, "bots": each.bot_names, **figures}


def _week_fields(week: dict[str, object], result: WeekResult) -> dict[str, object]:
    flags = {"missed": result.missed, "dropped": result.dropped, "excused": result.excused}
    return {"week": week["week"], "score": rounded(result.score), **flags}


def _sheet_cells(season: Season, row: SeasonRow) -> dict[str, object]:
    """Scores stay plain numbers, and missed and dropped weeks get columns of their own."""
    results = list(zip((week.label for week in season.weeks), row.weeks, strict=True))
    return {f"score {label}": rounded(each.score) for label, each in results} | {
        "missed_weeks": " ".join(label for label, each in results if each.missed),
        "dropped_weeks": " ".join(label for label, each in results if each.dropped),
    }
