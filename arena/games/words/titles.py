"""Tells a list's title and column headings from its first entries."""

import re
from collections import Counter
from typing import NamedTuple

from arena.games.words.lines import cells_of, delimiter_of, mostly_sorted, split
from arena.games.words.notes import DEFINITION, PARTS_OF_SPEECH

WORD_HEADINGS = ("word", "words", "wordlist", "entry", "term", "lemma", "headword", "spelling")
_HEADINGS = {
    *WORD_HEADINGS,
    "definition",
    "meaning",
    "frequency",
    "freq",
    "pos",
    "part of speech",
    "alphagram",
}
# `word,type` are headings, and `word,12`, `word,noun` and `term,a period` are entries.
_NOTE = re.compile(rf"[\d.,]+$|(an?|the|to) .|\S+( \S+){{4}}|({'|'.join(PARTS_OF_SPEECH - {'n'})})$")
_NO_NUMBER = re.compile(r"(?i)\W*(nan|null|none|n/?a|inf(inity)?|#.*|\w+ \d+)?\W*")
_MAX_TITLES = 10


class _Shape(NamedTuple):
    case: str
    gap: str
    has_number: bool


def find_headings(lines: list[str], wanted: str | None) -> int | None:
    """The index of the line that heads the columns, of which the user may have named one."""
    for index, line in enumerate(lines[:-1][:_MAX_TITLES]):
        delimiter = delimiter_of([line])
        names = [cell.lower() for cell in cells_of(line, delimiter) if cell]
        known = delimiter and names[1:] and _HEADINGS & {*names} and not any(map(_NOTE.match, names))
        # A line above with as many cells is a row of the table, unless it starts with a sentence.
        rows = (row for row in lines[:index] if len([*filter(None, cells_of(row, delimiter))]) >= len(names))
        if wanted in names or (known and all(split(row).gap == " " for row in rows)):
            return index
    return None


def count_titles(lines: list[str], set_apart: int) -> int:
    """How many of the first lines are unlike the list below. A blank line follows the first `set_apart`."""
    if len(shapes := list(map(_shape, lines))) < 2:
        return 0
    usual = Counter(reversed(shapes)).most_common(1)[0][0]
    # The last title comes before the usual lines, or looks like the first of them, or is an underline.
    first_usual = [*shapes[:_MAX_TITLES], usual].index(usual, min(set_apart, len(shapes)))
    last = max(min(first_usual, len(lines) - 2), bool(lines[2:] and re.fullmatch(r"[-=_*~]{3,}", lines[1])))
    titles = (
        at for at in range(last, -1, -1) if _is_title(lines[at], lines[at + 1 :], usual, at < set_apart)
    )
    return next(titles, -1) + 1


def _is_title(text: str, below: list[str], usual: _Shape, set_apart: bool) -> bool:
    line, own, shapes = split(text), _shape(text), list(map(_shape, below[:20]))
    words = [split(entry).word for entry in below]
    in_order = line.word.lower() <= words[0].lower() if mostly_sorted(words) else None
    other_case, other_gap = own.case != usual.case, own.gap != usual.gap
    numbered = below[0].lstrip('"')[:1].isdigit() or not _NO_NUMBER.fullmatch(line.rest)
    lacks_number = numbered and not own.has_number and all(shape.has_number for shape in shapes)
    if lacks_number or not any(map(str.isalpha, line.word)):
        return True
    if line.is_plain and own.gap == " ":
        other_layout = other_gap and bool(usual.gap or DEFINITION.search(text))
        return other_case or (not in_order) + other_layout + set_apart >= 2
    if line.rest:
        return other_case and (other_gap or (set_apart and own.gap == " "))
    if line.word.lower() in WORD_HEADINGS:
        return own != usual or in_order is False
    if other_case and own.case != "lower" and all(shape.case == usual.case for shape in shapes):
        # Above bare words in lower case it is skipped anyway, as a name.
        return (len(below) > 1 or set_apart) and (usual.case == "upper" or bool(usual.gap))
    return set_apart and in_order is False and len(below) >= 5


def _shape(text: str) -> _Shape:
    line = split(text)
    case = "lower" if line.word.islower() else "upper" if line.word.isupper() else "mixed"
    return _Shape(
        case, line.gap, text.lstrip('"')[:1].isdigit() or line.rest.lstrip(' \t,;|:"')[:1].isdigit()
    )
