"""A word list's lines as the rows of a table."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from arena.games.words.lines import DELIMITERS, every_word

_LONGEST_ROW = csv.field_size_limit()
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str | None  # None where spaces part the columns

    @classmethod
    def of(cls, lines: list[str]) -> "Table":
        """The delimiter is on nearly every line of several words. Of two such, it is the more regular."""
        rows = [_QUOTED.sub("x", line[:_LONGEST_ROW]) for line in lines]
        rows = [row for row in rows if len(every_word(row, 1)) > 1]
        found = [sign for sign in f"{DELIMITERS}:" if sum(sign in row for row in rows) > 0.8 * len(rows)]

        def irregularity(sign: str) -> tuple[bool, int, int]:
            ((_, alike),) = Counter(row.count(sign) for row in rows).most_common(1)
            return sign != "\t", -alike, rows[0].find(sign)

        return cls(min(found, key=irregularity, default=None))

    def cells(self, line: str) -> list[str]:
        line = line[:_LONGEST_ROW]
        if self.delimiter is None:
            return every_word(line)
        # A Markdown table has a bar before its first column.
        row = next(csv.reader([line.removeprefix("|")], delimiter=self.delimiter, skipinitialspace=True))
        return [cell.strip() for cell in row]
