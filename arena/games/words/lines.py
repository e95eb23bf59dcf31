"""One line of a word list: its word, what follows it, and its cells."""

import csv
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

DELIMITERS = "\t,;|"
SAMPLE = 1000  # lines that show how a list is laid out

_LINE = re.compile(
    r"""
    [\s,;|]*+ (?:[-*•]\s+)?                           # empty columns, a bullet
    (?:"?\d[\d.,]*"? (?:[.):]?[\s,;|]+ | [.)]) )*+    # ranks and counts before the word
    (?: ["“„«] ([^"“”»]*) ["”“»] | ['‘] ([^\s,;]+) ['’] (?=$|[\s,;:|]) | ([^\s,;:|(\[=]+) )
    (.*)
    """,
    re.VERBOSE,
)
_SEPARATORS = str.maketrans(dict.fromkeys(f'{DELIMITERS}:="“”[]', " "))


class Line(NamedTuple):
    word: str
    rest: str

    @property
    def gap(self) -> str:
        """What parts the word from the rest: a delimiter, a colon, a space, or nothing."""
        sign = self.rest.lstrip(" ")[:1]
        return sign if sign in f"{DELIMITERS}:=" else " "

    @property
    def is_plain(self) -> bool:
        """As `ice cream` is, and `cat - pet`, `cat 12` and `cat a pet` are not."""
        return bool(re.match(r"""[^\S\t]*+(?!(an?|the) |\d)[\w'"“‘]""", self.rest))

    @property
    def is_phrase(self) -> bool:
        """Two or three words, or a heading such as `Animals:`."""
        return bool(re.fullmatch(r"([ \xa0][^\W\d][\w'’.-]*){1,2}|:", self.rest))


def split(line: str) -> Line:
    if line.isalpha() or not (match := _LINE.match(line[:500])):
        return Line(line, "")
    word = match[1] or match[2] or match[3] or line
    return Line(word.strip(), match[4].partition(" #")[0].rstrip(",;| \t"))


def every_word(text: str, most: int = -1) -> list[str]:
    words = text.translate(_SEPARATORS).split(maxsplit=most)
    return [word[1:-1] if word[0] == word[-1] == "'" else word for word in words]


def delimiter_of(lines: list[str]) -> str | None:
    """It is on nearly every line of several words. Of two such, it is a tab or else the more regular."""
    unquoted = (re.sub(r'"[^"]*"', "x", line[: csv.field_size_limit()]) for line in lines)
    rows = [row for row in unquoted if len(every_word(row, 1)) > 1]

    def irregularity(sign: str) -> tuple[bool, int, int]:
        return sign != "\t", -max(Counter(row.count(sign) for row in rows).values()), rows[0].find(sign)

    found = [sign for sign in f"{DELIMITERS}:" if sum(sign in row for row in rows) > 0.8 * len(rows)]
    return min(found, key=irregularity, default=None)


def cells_of(line: str, delimiter: str | None) -> list[str]:
    line = line[: csv.field_size_limit()].removeprefix("|")  # as Markdown has before its first column
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if delimiter else None
    return every_word(line) if cells is None else [cell.strip() for cell in cells]


def mostly_sorted(words: list[str]) -> bool:
    return sum(first.lower() > second.lower() for first, second in pairwise(words)) <= len(words) // 10
