"""Writes marks into a course system's own gradebook file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.classroom.marks import Contestant, Grades
from arena.errors import ArenaError
from arena.model.class_sheet import Student, directory_of, read_students
from arena.model.people import Directory, Person, name_keys
from arena.reading.files import shown
from arena.reading.sheet import Sheet, read_sheet
from arena.reading.suggest import quoted, suggestion

# What Canvas and Moodle put around an assignment's name.
_DECORATION = re.compile(r"^[^:]+: (?=.*\(\D+\)$)| \([^()]+\)$")


def fill_gradebook(path: Path, heading: str, grades: Grades) -> tuple[bytes, list[str]]:
    """The file's new bytes, and a line for each who could not be matched."""
    sheet = read_sheet(path)
    students = read_students(sheet)
    column = _column(sheet, heading, students)
    with_people = {bot for each in grades.people for bot in each.bot_names}
    # A bot without people may be named after its author.
    named = [replace(each, person=Person(bot)) for bot, each in grades.bots.items() if bot not in with_people]
    finder, warnings = _Finder(students), []
    claims: dict[Student, list[Contestant]] = defaultdict(list)
    for each in (*grades.people, *named):
        assert each.person
        rows, is_group = finder.rows_of(each.person)
        if len(rows) == 1 or is_group:
            for student in rows:
                claims[student].append(each)
            continue
        lines = " and ".join(str(sheet.line_of(student.row)) for student in rows)
        fate = f"could be on lines {lines} of" if rows else "is not in"
        mark = "" if each.mark is None else f" The mark is {each.mark:g}."
        warnings.append(f"{each.person.shown}, of {each.bot_names[-1]}, {fate} {shown(path)}.{mark}")

    marks, comma = {}, _has_decimal_commas(sheet)
    for student in students:
        found = claims[student]
        if len(found) == 1 and found[0].mark is not None:
            marks[student.row] = f"{found[0].mark:.10g}".replace(".", "," if comma else ".")
            continue
        bots = " or ".join(each.bot_names[-1] for each in found)
        why = f"could be of {bots}" if found[1:] else "has no week that counts" if found else "has no bot"
        place = f"{shown(path)}:{sheet.line_of(student.row)}"
        warnings.append(f"{place}: {student.person.shown} {why}, so the cell stays as it was.")
    if not marks:
        raise ArenaError(
            f"nobody in {shown(path)} could be matched with a bot. A run takes each bot's `people` from the"
            " roster, and keeps them in its people.json."
        )
    return sheet.filled(column, marks), warnings


class _Finder:
    def __init__(self, students: list[Student]) -> None:
        self._students = students
        self._by_name = directory_of(students)
        self._by_id = Directory(
            (Person("", key), student)
            for student in students
            for key in (*student.person.lasting_ids, *student.other_ids)
        )

    def rows_of(self, person: Person) -> tuple[list[Student], bool]:
        """Also whether they are a whole group, for which the download gave only its name."""
        keys = name_keys(person.name)
        identified = person if person.id else Person("", person.name)
        rows = list(dict.fromkeys(student for _, student in self._by_id.certain(identified)))
        if rows[1:]:  # one system's id is another's for somebody else
            rows = [student for student in rows if keys & name_keys(student.person.name)] or rows
        if rows := rows or [student for _, student in self._by_name.find(person)]:
            return rows, False
        group = [student for student in self._students if keys & name_keys(student.group)]
        return group, bool(group)


def _column(sheet: Sheet, heading: str, students: Sequence[Student]) -> int:
    wanted, headings = " ".join(heading.split()), sheet.headings
    for form in (str, str.casefold, lambda text: _DECORATION.sub("", text).casefold()):
        if found := [
            place for place, each in enumerate(headings) if form(each) in (wanted, wanted.casefold())
        ]:
            break
    else:
        raise ArenaError(
            f"{shown(sheet.path)} has no column {quoted(wanted)} in its first line."
            f" {suggestion(wanted, headings)}"
        )
    if found[1:]:
        listed = " and ".join(quoted(headings[place]) for place in found)
        raise ArenaError(f"{shown(sheet.path)} has several such columns: {listed}. Give the whole heading.")
    cells = [(sheet.cell(student.row, found[0]), student.person) for student in students]
    if all(
        cell and (cell in (p.id, p.email) or (cell in p.name and not cell.isdigit())) for cell, p in cells
    ):
        raise ArenaError(f"{quoted(headings[found[0]])} says who each student is, so it cannot take marks.")
    return found[0]


def _has_decimal_commas(sheet: Sheet) -> bool:
    def count(sign: str) -> int:
        return sum(
            bool(re.fullmatch(rf"-?\d+[{sign}]\d\d?", cell.text)) for row in sheet.rows for cell in row
        )

    return count(",") > count(".")
