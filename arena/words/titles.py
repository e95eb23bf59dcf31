"""Tells a list's title and column headings from its first entries."""

import re
from collections import Counter
from itertools import pairwise

from arena.words.lines import Shape, cells, shape, split

COLUMN_NAMES = {"word", "words", "wordlist", "entry", "term", "lemma", "headword", "spelling"}
_MAX_TITLE_LINES = 10
_ENOUGH_TO_SEE_ORDER = 5


def count_titles(lines: list[str], set_apart: int) -> int:
    """How many of the first lines are unlike the list below. A blank line follows the first `set_apart`."""
    shapes = [shape(line) for line in lines]
    if len(shapes) < 2:
        return 0
    usual = Counter(reversed(shapes)).most_common(1)[0][0]
    count = 0
    for line in lines[:_MAX_TITLE_LINES]:
        if _names_columns(line, lines[count + 1 :]):
            return count + 1
        if shapes[count] == usual and count >= set_apart:
            break
        count += 1
    # Odd entries may open a list too: `Aachen` in lower case, or the only word with a definition.
    while count and not _reads_as_title(lines[count - 1], lines[count:], usual, count == set_apart):
        count -= 1
    return count


def mostly_sorted(words: list[str]) -> bool:
    return sum(first.lower() > second.lower() for first, second in pairwise(words)) <= len(words) // 10


def _reads_as_title(line: str, below: list[str], usual: Shape, set_apart: bool) -> bool:
    (word, rest), own = split(line), shape(line)
    if not below:
        return False
    if not any(map(str.isalpha, word)) or (usual.numbered and not own.numbered):
        return True
    words = [split(entry)[0] for entry in below]
    comes_first = word.lower() <= words[0].lower() if mostly_sorted(words) else None

    if not rest:
        if own.case == usual.case:
            return set_apart and comes_first is False and len(below) >= _ENOUGH_TO_SEE_ORDER
        # In a list of bare lower-case words, it is skipped anyway, as a name.
        stands_out = len(below) > 1 and all(shape(entry).case == usual.case for entry in below[:20])
        return own.case != "lower" and stands_out and (usual.case == "upper" or bool(usual.gap))
    if own.gap == usual.gap != " ":
        return own.number_follows != usual.number_follows
    if own.case != usual.case:
        return True
    annotated = own.gap != " " or own.number_follows or rest.lstrip().startswith(("(", "[", "-"))
    return not annotated and (not comes_first or (set_apart and own.gap != usual.gap))


def _names_columns(line: str, below: list[str]) -> bool:
    names = [cell for cell in cells(line) if cell]
    if not below or not any(name.lower() in COLUMN_NAMES for name in names):
        return False
    if len(names) > 1:
        return all(re.fullmatch(r"[\w#]*( \w+)?", name) and not name.isdigit() for name in names)
    # WORD is itself a word, so it is a heading only if it stands out by case or by order.
    words = [split(entry)[0] for entry in below]
    return shape(line) != shape(below[0]) or (mostly_sorted(words) and names[0].lower() > words[0].lower())
