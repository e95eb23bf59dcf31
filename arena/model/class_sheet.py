"""The students in a CSV of Canvas, Moodle or Gradescope: a gradebook, a worksheet or a list of groups."""

import re
from dataclasses import dataclass

from arena.errors import ArenaError
from arena.model.people import Directory, Person
from arena.reading.files import shown
from arena.reading.sheet import Sheet

_NAMES = ("student", "full name", "name", "student name")
_FIRST_NAMES = ("first name", "firstname", "given name")
_LAST_NAMES = ("last name", "lastname", "surname", "family name")
# The first that a file has is the one that its system's download goes by.
_IDS = ("canvas_user_id", "id", "sid", "student id")
_OTHER_IDS = ("id number", "sis user id", "sis login id", "user_id", "login_id", "username")
_GROUPS = ("group_name", "group")
_PARTICIPANT = re.compile(r"[^\d@]*[^\d\s@] ?(\d+)")  # in any language
_NO_STUDENTS = ("points possible", "student, test", "test student")


@dataclass(frozen=True, slots=True)
class Student:
    row: int
    person: Person
    other_ids: tuple[str, ...]
    group: str
    late: bool | None  # None if the file does not say


def read_students(sheet: Sheet) -> list[Student]:
    headings = [heading.casefold() for heading in sheet.headings]

    def column(*names: str) -> int | None:
        return next((headings.index(name) for name in names if name in headings), None)

    rows = range(1, len(sheet.rows))
    email = _column_of_addresses(sheet)
    names = [column(*_NAMES)]
    participant = column("identifier")
    if participant is None and email == 2 and all(_PARTICIPANT.fullmatch(sheet.cell(r, 0)) for r in rows):
        participant = 0  # Moodle's worksheet in another language
    numbered = participant is not None
    if names == [None]:
        names = [1] if numbered else [column(*_FIRST_NAMES), column(*_LAST_NAMES)]
    if names == [None, None] and email is not None and email > 1:
        names = [0, 1]  # Moodle's export in another language
    identifier, group, status = column(*_IDS), column(*_GROUPS), column("status") if numbered else None
    lateness, others = column("lateness (h:m:s)"), list(map(column, _OTHER_IDS))

    students = []
    for row in rows:
        name = " ".join(filter(None, (sheet.cell(row, each) for each in names)))
        address, known_as = sheet.cell(row, email), sheet.cell(row, identifier).removesuffix(".0")
        number = _PARTICIPANT.fullmatch(sheet.cell(row, participant))
        numbers = (number[1],) if number else ()
        known_as = known_as or address or "".join(numbers)
        if name.casefold() in _NO_STUDENTS or not (name or known_as):
            continue
        late = None
        if status is not None:
            late = bool(re.search(r"\blate\b", sheet.cell(row, status)))
        elif lateness is not None:
            late = bool(sheet.cell(row, lateness).strip("0:"))
        person = Person(name, known_as, "" if address == known_as else address, numbers)
        other_ids = tuple(filter(None, (sheet.cell(row, each) for each in others)))
        students.append(Student(row, person, other_ids, sheet.cell(row, group), late))
    if not students:
        raise ArenaError(
            f"{shown(sheet.path)} lists no students. Its first line must be the headings, with one such as"
            " `Student`, `Name`, `First name`, `ID`, `SID` or `Email`."
        )
    return students


def directory_of(students: list[Student]) -> Directory[Student]:
    return Directory((student.person, student) for student in students)


def _column_of_addresses(sheet: Sheet) -> int | None:
    """By its heading, or in another language by what it holds."""
    for column, heading in enumerate(sheet.headings):
        if re.search(r"(?i)\be-?mail", heading):
            return column
    for column in range(len(sheet.headings)):
        cells = [cell for row in range(1, len(sheet.rows)) if (cell := sheet.cell(row, column))]
        if cells and all(re.fullmatch(r"[^\s@]+@[^\s@]+", cell) for cell in cells):
            return column
    return None
