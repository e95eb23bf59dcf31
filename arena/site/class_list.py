"""Reads whom to invite from a pasted list, or from a CSV file as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from arena.reading.suggest import quoted
from arena.site.accounts import clean_name, username_of
from arena.site.refusals import Refusal

_TITLE_ROWS = 10  # that may stand above the headings
_DELIMITERS = "\t;,|"
# Headings are compared as their letters alone.
_TEAM = ("team", "teamname", "teams", "group", "groupname")
_PERSON = ("name", "names", "fullname", "student", "students", "studentname", "displayname")
_FIRST = ("firstname", "givenname", "forename", "first")
_LAST = ("lastname", "familyname", "surname", "last")
_EMAIL = re.compile(r"<?([^\s<>,;@]+@[^\s<>,;@]+\.[^\s<>,;@]+)>?")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_class_list(text: str) -> dict[str, str]:
    """Each team's name, with the e-mail addresses on its rows. Only a `team` column may repeat a name."""
    readings = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    headed = [
        (rows[place:], *found)
        for rows in readings
        for place, row in enumerate(rows[:_TITLE_ROWS])
        if (found := _name_columns(row.cells))
    ]
    if headed:
        (headings, *rows), columns, shared = max(headed, key=lambda reading: len(reading[0][0].cells))
        if len(headings.cells) == 1:
            rows = [row for row in readings[0] if row.line > headings.line]  # a comma is then part of a name
        named = [
            (row, _name_in(row, columns, len(headings.cells))) for row in rows if row.cells != headings.cells
        ]
    else:
        rows = max(readings, key=lambda rows: sum(len(row.cells) for row in rows))
        named, shared = [(row, _only_name(row)) for row in rows], False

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


def _rows(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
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
    return None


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
