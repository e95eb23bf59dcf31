"""Reads whom to invite from a pasted list or a CSV file, in the way that the organiser has chosen."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.reading.suggest import quoted
from arena.site.names import clean_name, username_of
from arena.site.refusals import Refusal

ENCODINGS = {
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|"}
_EMAIL = re.compile(r"(?<![^\s<>,;@])<?([^\s<>,;@]++@[^\s<>,;@.]++\.[^\s<>,;@]++)>?")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(slots=True)
class Invitee:
    name: str
    lines: list[int] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)

    @property
    def contact(self) -> str:
        return ", ".join(dict.fromkeys(self.emails))


def decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(
            f"the file is not text in {ENCODINGS[encoding]}. Choose its encoding, or save it as CSV in UTF-8."
        )
    return text


def read_rows(text: str, separator: str) -> list[Row]:
    """Those that hold anything."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True, strict=True)
    try:
        rows = [Row(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num} cannot be read with that separator: {error}.") from None
    return [row for row in rows if "".join(row.cells).strip("\x1a")]


def invitees(rows: Sequence[Row], columns: Sequence[int], *, shared: bool) -> list[Invitee]:
    """The `columns` make up a name. If names are `shared`, the rows that have one are one team."""
    found: dict[str, Invitee] = {}
    for row in rows:
        cells = [row.cells[column] for column in columns if column < len(row.cells)]
        try:
            # An address alone gives its first part, since a team's name is public.
            name = clean_name(" ".join(_EMAIL.sub("", cell) or cell.partition("@")[0] for cell in cells))
        except Refusal as error:
            raise Refusal(f"line {row.line}: {error}") from None
        invitee = found.setdefault(username_of(name), Invitee(name))
        if invitee.lines and not shared:
            raise Refusal(
                f"lines {invitee.lines[0]} and {row.line} both name {quoted(name)}."
                " Tell them apart, or say that rows with the same name are one team."
            )
        invitee.lines.append(row.line)
        invitee.emails += _EMAIL.findall(" ".join(row.cells))
    return list(found.values())
