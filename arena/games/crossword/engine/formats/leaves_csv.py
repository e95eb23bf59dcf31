"""Leaves as `leave,value` lines, or as a table that has those two among its columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.formats.racks import read_tiles
from arena.games.crossword.engine.leaves import SIZES, Leaves, leave_values
from arena.reading.files import shown
from arena.reading.suggest import quoted

LARGEST_VALUE = 50_000

_TOP = 30  # the lines among which the table begins
_SEPARATORS = "\t;|, "  # the comma is late, since it may be a decimal one
_LEAVE = re.compile(r"(?![A-Z][a-z]{2,}$)(?:[^\W\d_]|[][?·])+")  # `Total` is a word, and no leave
_NUMBER = re.compile(r"[-+−]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([Ee][-+]?[0-9]+)?")
_LEAVE_HEADING = re.compile(r"((super)?leaves?|racks?|tiles)( \D*)?", re.IGNORECASE)
_VALUE_HEADING = re.compile(r"(leave.?)?(values?|equity|points|worth)\b.*", re.IGNORECASE)
_INDEX_HEADING = re.compile(r"|index|unnamed: [0-9]+", re.IGNORECASE)
_EXAMPLE = "such as `?ER,31.5`"


class _Table(NamedTuple):
    start: int  # the lines above its rows
    separator: str
    leave: int  # columns
    value: int
    width: int


def read_leaves(core: Core, text: str, path: Path) -> Leaves:
    name, values, tiles = shown(path), leave_values(core)(), core.rules.tiles
    lines = ["" if line.startswith("#") else line for line in (one.strip(" ") for one in text.splitlines())]
    listed: dict[int, int] = {}  # the line of each rank
    for number, typed, written in _entries(lines, name):
        leave = read_tiles(typed, tiles)
        value = float(written.replace(",", ".").replace("−", "-"))
        if not core.numbers.keys() >= set(leave):
            problem = f"{quoted(typed)} is not a leave of the {tiles.name} tiles"
        elif len(leave) > SIZES[-1]:
            problem = f"{quoted(typed)} has {len(leave)} tiles, and a leave has at most {SIZES[-1]}"
        elif abs(value) > LARGEST_VALUE:
            problem = f"{quoted(written)} is past the limit of {LARGEST_VALUE:,} points either way"
        elif (rank := core.rank_of(leave)) in listed and values[rank] != round(value * UNIT):
            problem = f"the leave {typed} has another value on line {listed[rank]}"
        else:
            values[rank], listed[rank] = round(value * UNIT), number
            continue
        raise ArenaError(f"{name}, line {number}: {problem}")
    if not listed:
        raise ArenaError(f"{name} is empty. It needs a line for each leave, {_EXAMPLE}")
    return Leaves(core, values, listed=True)


def leaves_lines(leaves: Leaves) -> Iterator[str]:
    """With no heading, which the game's other programs would refuse."""
    written = leaves.core.rules.tiles.written
    return (f"{written(leave)},{value:.10g}\n" for of_size in leaves.by_size() for leave, value in of_size)


def _entries(lines: list[str], name: str) -> Iterator[tuple[int, str, str]]:
    """The line, the leave and the value of each row."""
    table = _table(lines, name)
    rows = _rows(lines[table.start :], table.separator, strict=True)
    number = table.start
    try:
        for cells in rows:
            number += 1
            leave, value = ("".join(cells[column : column + 1]) for column in (table.leave, table.value))
            if not any(cells[table.width :]) and _LEAVE.fullmatch(leave) and _NUMBER.fullmatch(value):
                yield number, leave.upper(), value
            elif (leave or value.strip("0.,")) and not _is_heading(cells):  # the empty leave is worth 0
                problem = f"{quoted(lines[number - 1])} is not a leave and its value, {_EXAMPLE}"
                raise ArenaError(f"{name}, line {number}: {problem}")
    except csv.Error as error:
        raise ArenaError(f"{name}, line {number + 1}: cannot read it as CSV: {error}") from None


def _rows(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ([cell.strip() for cell in cells] for cells in rows)


def _table(lines: list[str], name: str) -> _Table:
    """The first row of a leave and a number shows the separator. Above it may be a title and a heading."""
    top = [line[:1000] for line in lines[:_TOP]]
    split = {one: [next(_rows([line], one)) for line in top] for one in _SEPARATORS}
    found = [(line, one) for line in range(len(top)) for one in _SEPARATORS if _is_row(split[one][line])]
    # With spaces, a title can look like a row.
    first, separator = min(found, key=lambda pair: pair[1] == " ", default=(0, ","))
    rows = split[separator]
    if not found:
        return _Table(0, separator, 0, 1, 2)
    for line in reversed(range(first)):
        if _is_heading(rows[line]):
            columns = _headed_columns(rows[line], f"{name}, line {line + 1}")
            return _Table(line + 1, separator, *columns, len(rows[line]))
    # What has a leave and no value, or a value and no leave, is a faulty row and no title.
    start = next(line for line in range(first + 1) if line == first or _is_part_of_row(rows[line]))
    cells = rows[first]
    leave = next(column for column, cell in enumerate(cells) if _LEAVE.fullmatch(cell))
    if not all(_NUMBER.fullmatch(cell) for cell in cells[:leave] if cell):
        return _Table(start, separator, 0, 1, 2)  # no index stands before the leave, so this is no such table
    numbers = [column for column, cell in enumerate(cells) if _NUMBER.fullmatch(cell)]
    after = [column for column in numbers if column > leave] or numbers
    # Beside another number, a whole one may be a count, or the half before a decimal comma.
    if len(after) > 1 and not any(re.search("[.,]", "".join(row[after[0] :][:1])) for row in rows[first:]):
        raise ArenaError(
            f"{name}, line {first + 1}: {quoted(top[first])} has several numbers. Head the columns, with "
            "`leave` and `value` among them, and write decimals with a point."
        )
    return _Table(start, separator, leave, after[0], len(cells))


def _is_row(cells: list[str]) -> bool:
    return any(map(_LEAVE.fullmatch, cells)) and any(map(_NUMBER.fullmatch, cells))


def _is_part_of_row(cells: list[str]) -> bool:
    if cells[:1] == [""]:  # pandas numbers the columns that have no names
        return False
    return any(_NUMBER.fullmatch(cell) or re.fullmatch(r"[A-Z?]{1,6}", cell) for cell in cells)


def _is_heading(cells: list[str]) -> bool:
    named = any(_LEAVE_HEADING.fullmatch(cell) or _VALUE_HEADING.fullmatch(cell) for cell in cells[1:])
    named = named or (any(cells[1:]) and _LEAVE_HEADING.fullmatch(cells[0]) is not None)
    return named and not any(map(_NUMBER.fullmatch, cells))


def _headed_columns(cells: list[str], place: str) -> tuple[int, int]:
    """Of the leave and the value. One that is not named is the only other column."""
    values = [column for column, cell in enumerate(cells) if _VALUE_HEADING.fullmatch(cell)]
    leaves = [at for at, cell in enumerate(cells) if _LEAVE_HEADING.fullmatch(cell) and at not in values]
    others = [at for at, cell in enumerate(cells) if at not in values + leaves]
    others = [column for column in others if not _INDEX_HEADING.fullmatch(cells[column])] or others
    leaves = [column for column in leaves if cells[column].lower() == "leave"] or leaves or others
    values = [column for column in values if cells[column].lower() == "value"] or values or others
    if len(leaves) != 1 or len(values) != 1:
        raise ArenaError(f"{place}: cannot tell which columns to read. Head one `leave` and one `value`.")
    return leaves[0], values[0]
