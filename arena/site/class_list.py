"""Reads whom to invite from a pasted list, or from a CSV file as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from arena.reading.suggest import quoted
from arena.site.names import clean_name, username_of
from arena.site.refusals import Refusal

_TITLE_ROWS = 10  # that may stand above the headings
_DELIMITERS = "\t;,|"
# Headings are compared as their letters alone.
_TEAM = ("team", "teamname", "teams", "group", "groupname")
_PERSON = ("name", "names", "fullname", "student", "students", "studentname", "displayname")
_FIRST = ("firstname", "givenname", "forename", "first")
_LAST = ("lastname", "familyname", "surname", "last")
_ADDRESS = ("email", "emails", "emailaddress", "mail")
_EMAIL = re.compile(r"<?([^\s<>,;@]+@[^\s<>,;@]+\.[^\s<>,;@]+)>?")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_class_list(text: str) -> dict[str, str]:
    """Each team's name, with the e-mail addresses on its rows. Only a `team` column may repeat a name."""
    named, shared = _names(text)
    teams: dict[str, tuple[str, int, list[str]]] = {}
    for row, typed in named:
        try:
            name = clean_name(typed)
        except Refusal as error:
            raise Refusal(f"line {row.line}: {error}") from None
        _, first_line, emails = teams.setdefault(username_of(name), (name, row.line, []))
        if first_line != row.line and not shared:
            raise Refusal(
                f"lines {first_line} and {row.line} both name {quoted(name)}."
                " Tell them apart, or head the column `team` if they are one."
            )
        emails += _EMAIL.findall(" ".join(row.cells))
    if not teams:
        raise Refusal("the list names nobody. Write one team a line, or choose a CSV file.")
    return {name: ", ".join(dict.fromkeys(emails)) for name, _, emails in teams.values()}


def _names(text: str) -> tuple[list[tuple[_Row, str]], bool]:
    """Each row with its name, and whether rows may share one. The delimiter that gives most cells wins."""
    readings = {delimiter: _rows(text, delimiter, strict=False) for delimiter in _DELIMITERS}
    headed = [
        (delimiter, row, *found)
        for delimiter, rows in readings.items()
        for row in rows[:_TITLE_ROWS]
        if (found := _name_columns(row.cells))
    ]
    if not headed:
        delimiter = max(readings, key=lambda each: sum(len(row.cells) for row in readings[each]))
        return [(row, _only_name(row)) for row in _rows(text, delimiter)], False
    # Under one heading that is the tab, so a comma is part of a name.
    delimiter, headings, columns, shared = max(headed, key=lambda reading: len(reading[1].cells))
    rows = [row for row in _rows(text, delimiter) if row.line > headings.line and row.cells != headings.cells]
    return [(row, _name_in(row, columns, len(headings.cells))) for row in rows], shared


def _rows(text: str, delimiter: str, strict: bool = True) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    try:
        rows = [_Row(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num} cannot be read: {error}.") from None
    return [row for row in rows if "".join(row.cells).strip(f"{_DELIMITERS}\x1a")]


def _name_columns(cells: Sequence[str]) -> tuple[list[int], bool] | None:
    """If these are headings: the columns that make up a name, and whether several rows may share one."""
    headings = [re.sub(r"[^a-z]", "", cell.lower()) if not re.search(r"\d", cell) else "" for cell in cells]
    for parts in ((_TEAM,), (_FIRST, _LAST), (_PERSON, _LAST), (_PERSON,)):
        found = [next((headings.index(word) for word in words if word in headings), -1) for words in parts]
        if min(found) >= 0:
            return found, parts == (_TEAM,)
    return ([0], False) if len(headings) == 1 and headings[0] in _ADDRESS else None


def _name_in(row: _Row, columns: Sequence[int], width: int) -> str:
    if width > 1 and any(row.cells[width:]):
        raise Refusal(
            f"line {row.line} has more cells than there are headings. Put a name with a comma in quotes."
        )
    return " ".join(
        _EMAIL.sub("", row.cells[column]) or row.cells[column].partition("@")[0]
        for column in columns
        if column < len(row.cells)
    )


def _only_name(row: _Row) -> str:
    names = [name for cell in row.cells if (name := _EMAIL.sub("", cell).strip())]
    if len(names) > 1:
        raise Refusal(
            f"any cell of line {row.line} could be the name: {', '.join(map(quoted, names[:3]))}."
            " Add a first line of headings, one of which is `team` or `name`."
        )
    # An address alone gives its first part, since a team's name is public.
    return names[0] if names else _EMAIL.findall(" ".join(row.cells))[0].partition("@")[0]
