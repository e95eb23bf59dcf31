"""Tells a list's title and column headings from its first entries."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from arena.games.words.beside import DEFINITION, PARTS_OF_SPEECH
from arena.games.words.lines import split
from arena.games.words.table import Table

WORD_HEADINGS = ("word", "words", "wordlist", "entry", "term", "lemma", "headword", "spelling")
_OTHER_HEADINGS = ("definition", "meaning", "frequency", "freq", "pos", "part of speech", "alphagram")
_NOT_A_HEADING = re.compile(r"[\d.,]+$|(an?|the|to) .|\S+( \S+){4}")
# What a program writes for a number that it lacks.
_NO_NUMBER = re.compile(r"\W*(nan|null|none|n/?a|inf(inity)?|#.*|\w+ \d+)?\W*", re.IGNORECASE)
_UNDERLINE = re.compile(r"[-=_*~]{3,}")
_MAX_TITLE_LINES = 10
_ENOUGH_TO_SEE_ORDER = 5


class _Shape(NamedTuple):
    case: str  # "lower", "upper" or "mixed"
    gap: str
    has_number: bool


def find_headings(lines: list[str], wanted: str | None) -> int | None:
    """The index of the line that heads the columns, of which the user may have named one."""
    for index, line in enumerate(lines[:-1][:_MAX_TITLE_LINES]):
        table = Table.of([line])
        names = [cell.lower() for cell in table.cells(line) if cell]
        if wanted in names:
            return index
        if len(names) < 2 or table.delimiter is None or not _are_headings(names):
            continue
        # A line above with as many cells is a row of the table, unless it starts with a sentence.
        rows = [above for above in lines[:index] if len([*filter(None, table.cells(above))]) >= len(names)]
        if all(split(row).gap == " " for row in rows):
            return index
    return None


def count_titles(lines: list[str], set_apart: int) -> int:
    """How many of the first lines are unlike the list below. A blank line follows the first `set_apart`."""
    shapes = [_shape(line) for line in lines]
    if len(shapes) < 2:
        return 0
    usual = Counter(reversed(shapes)).most_common(1)[0][0]
    # The last title comes before the usual lines, or looks like the first of them.
    unusual = takewhile(lambda shape: shape != usual, shapes[set_apart:_MAX_TITLE_LINES])
    count = min(set_apart + len(list(unusual)) + 1, len(lines) - 1)
    if _UNDERLINE.fullmatch(lines[1]):
        count = max(count, 2)
    while count and not _is_title(lines[count - 1], lines[count:], usual, count <= set_apart):
        count -= 1
    return count


def mostly_sorted(words: list[str]) -> bool:
    return sum(first.lower() > second.lower() for first, second in pairwise(words)) <= len(words) // 10


def _are_headings(names: list[str]) -> bool:
    """`word,type` are, and `word,12`, `word,noun` and `term,a period` are entries."""
    if any(_NOT_A_HEADING.match(name) or (name in PARTS_OF_SPEECH and name != "n") for name in names):
        return False
    return any(name in WORD_HEADINGS or name in _OTHER_HEADINGS for name in names)


def _is_title(text: str, below: list[str], usual: _Shape, set_apart: bool) -> bool:
    line, own = split(text), _shape(text)
    shapes = [_shape(entry) for entry in below[:20]]
    if not below:
        return False
    if not any(map(str.isalpha, line.word)):
        return True
    lacks_number = not own.has_number and all(shape.has_number for shape in shapes)
    if lacks_number and (below[0].lstrip('"')[:1].isdigit() or not _NO_NUMBER.fullmatch(line.rest)):
        return True
    words = [split(entry).word for entry in below]
    in_order = line.word.lower() <= words[0].lower() if mostly_sorted(words) else None
    other_case = own.case != usual.case

    if line.rest:
        if own.gap == usual.gap != " ":
            return False
        if own.gap != " " or line.is_annotated:
            return other_case and (own.gap != usual.gap or set_apart)
        # Above bare words, plain words in a row may be more of the list.
        other_layout = own.gap != usual.gap and bool(usual.gap or DEFINITION.search(text))
        return other_case or (not in_order) + other_layout + set_apart >= 2
    if line.word.lower() in WORD_HEADINGS:
        # WORD is itself a word, so it is a heading only if it stands out.
        return own != usual or in_order is False
    if other_case and own.case != "lower" and all(shape.case == usual.case for shape in shapes):
        # Above bare words in lower case it is skipped anyway, as a name.
        return (len(below) > 1 or set_apart) and (usual.case == "upper" or bool(usual.gap))
    return set_apart and in_order is False and len(below) >= _ENOUGH_TO_SEE_ORDER


def _shape(text: str) -> _Shape:
    line = split(text)
    return _Shape(
        case="lower" if line.word.islower() else "upper" if line.word.isupper() else "mixed",
        gap=line.gap,
        has_number=text.lstrip('"')[:1].isdigit() or line.rest.lstrip(' \t,;|:"')[:1].isdigit(),
    )
