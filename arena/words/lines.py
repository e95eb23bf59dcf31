"""One line of a word list: its word, what stands beside it, and its columns."""

import re
from typing import NamedTuple

_LINE = re.compile(
    r"""
    [\s,;|]*+ (?:[-*•]\s+)?                           # empty columns, a bullet
    (?:"?\d[\d.,]*"? (?:[.):]?[\s,;|]+ | [.)]) )*+    # ranks and counts before the word
    (?: ["“„«] (?P<double>[^"“”»]*) ["”“»]
      | ['‘] (?P<single>[^\s,;]+) ['’] (?=$|[\s,;:|])
      | (?P<bare>[^\s,;:|(\[=]+) )
    (?P<rest>.*)
    """,
    re.VERBOSE,
)
_DELIMITER = re.compile(r'[\t,;|](?=(?:[^"]*+"[^"]*+")*+[^"]*+$)')  # outside quotes
_LONGEST_READ = 500  # of a line, since its word is near the start


class Shape(NamedTuple):
    """What the lines of one list have in common."""

    case: str  # "lower", "upper" or "mixed"
    numbered: bool
    gap: str  # the character after the word
    number_follows: bool


def split(line: str) -> tuple[str, str]:
    """The line's word, and what follows it."""
    line = line[:_LONGEST_READ]
    if line.isalpha() or not (match := _LINE.match(line)):
        return line, ""
    word = match["double"] or match["single"] or match["bare"] or line
    return word.strip(), match["rest"].partition(" #")[0].rstrip(",; \t")


def cells(line: str) -> list[str]:
    return [cell.strip().strip('"') for cell in _DELIMITER.split(line[:_LONGEST_READ])]


def shape(line: str) -> Shape:
    word, rest = split(line)
    return Shape(
        case="lower" if word.islower() else "upper" if word.isupper() else "mixed",
        numbered=line.lstrip('"')[:1].isdigit(),
        gap=rest.lstrip(" ")[:1] if re.match(r" +[\t,;|]", rest) else rest[:1],
        number_follows=rest.lstrip(' \t,;|:"')[:1].isdigit(),
    )
