"""A CSV file in which some cells can be changed, and every other byte stays."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.reading.files import MB, decode, read_limited, shown

MAX_BYTES = 32 * MB
_SEPARATORS = ",;\t:"  # all that the course systems offer


class Cell(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sheet:
    path: Path
    text: str
    encoding: str
    separator: str
    rows: list[list[Cell]]  # those that hold anything, from the headings on

    @property
    def headings(self) -> list[str]:
        return [cell.text for cell in self.rows[0]]

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column].text if column is not None and column < len(cells) else ""

    def line_of(self, row: int) -> int:
        return len((self.text[: self.rows[row][0].start] + ".").splitlines())

    def filled(self, column: int, values: Mapping[int, str]) -> bytes:
        """`values` are by row. A row that is too short for the column gets further cells."""
        pieces, done = [], 0
        for row, value in sorted(values.items()):
            cells = self.rows[row]
            lacking = max(0, column + 1 - len(cells))
            start, end = (cells[-1].end,) * 2 if lacking else cells[column][1:]
            if self.text[start:end].startswith('"') or re.search(f'["\r\n{self.separator}]', value):
                value = '"' + value.replace('"', '""') + '"'
            pieces += [self.text[done:start], self.separator * lacking, value]
            done = end
        try:
            return "".join([*pieces, self.text[done:]]).encode(self.encoding)
        except UnicodeError:
            raise ArenaError(f"{shown(self.path)} cannot hold that text. Save it in UTF-8.") from None


def read_sheet(path: Path) -> Sheet:
    """The csv module does not say where a cell stands, and writes a row back with other quotes."""
    data = read_limited(path, MAX_BYTES)
    if data.startswith(b"PK\3\4"):
        raise ArenaError(f"{shown(path)} is a workbook. Export it from the course system as CSV.")
    decoded = decode(data, path)
    text = decoded.text
    excel_hint = re.match(r'\s*"?sep=."?[\r\n]+', text)
    position = excel_hint.end() if excel_hint else 0
    first_line = re.sub(r'"[^"]*"', "", re.split(r"[\r\n]", text[position:].lstrip(), maxsplit=1)[0])
    separator = max(_SEPARATORS, key=first_line.count)
    cell = re.compile(
        rf'( *"((?:[^"]|"")*+)" *|(?! *")[^{separator}\r\n]*+)({separator}|\r\n|\r|\n|\Z)',
    )
    rows: list[list[Cell]] = [[]]
    while position < len(text) or rows[-1]:
        if not (match := cell.match(text, position)):
            line = len((text[:position] + ".").splitlines())
            raise ArenaError(f'{shown(path)}:{line}: a cell that starts with `"` must end with one.')
        value = match[1] if match[2] is None else match[2].replace('""', '"')
        rows[-1].append(Cell(" ".join(value.strip("\x1a").split()), *match.span(1)))
        position = match.end()
        if match[3] != separator:
            rows.append([])
    if not (rows := [row for row in rows if any(cell.text for cell in row)]):
        raise ArenaError(f"{shown(path)} is empty")
    return Sheet(path, text, decoded.encoding, separator, rows)
