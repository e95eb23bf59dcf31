"""Rows of figures as CSV for scripts, or as a workbook for Excel. A name never becomes a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from arena.text import printable

SHEET_FORMATS = ("csv", "excel")

# A spreadsheet takes a cell that starts with one of these, or its full-width form, for a formula.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render_sheet(columns: Sequence[str], lines: Iterable[Mapping[str, object]], format: str) -> str | bytes:
    """A column that a line lacks is left empty."""
    rows = _rows(columns, lines)
    return _csv(rows) if format == "csv" else _workbook(rows)


def _rows(columns: Sequence[str], lines: Iterable[Mapping[str, object]]) -> Iterator[Sequence[object]]:
    yield columns
    yield from ([line.get(column) for column in columns] for line in lines)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def spreadsheet_cell(value: object) -> object:
    """For a CSV."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # Where the semicolon separates cells, as in much of Europe, one inside a name starts a new cell.
    parts = printable(value).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts)


def _workbook(rows: Iterable[Sequence[object]]) -> bytes:
    """No CSV would do: Excel reads `007` as 7 and `1-2` as a date, and its separators differ by country."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if isinstance(value, str):
                    sheet.write_string(number, column, printable(value))
                else:
                    sheet.write(number, column, value)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
