"""Judges what stands beside the words of a list: notes on them, or more words.

One line seldom tells, since `cat,feline` may be either. So lines that are laid out alike are judged together.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from arena.games.words.lines import DELIMITERS, SAMPLE, Line, every_word

PARTS_OF_SPEECH = {
    *("n", "noun", "v", "verb", "adj", "adjective", "adv", "adverb", "pron", "pronoun"),
    *("prep", "preposition", "conj", "conjunction", "interj", "interjection", "article"),
}
DEFINITION = re.compile(
    r"[(\[{/] | [^\W\d]\.(\ |$) | \b(an?|the|to|of|or|and|in|for|with|that|who|which)\ +\w",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_PHRASE = 3


class Doubt(NamedTuple):
    line: int  # its index
    other: str  # a word on it that would be dropped


def sorted_letters_first(lines: Sequence[Line]) -> Doubt | None:
    """For a list of lines such as `ACT CAT`, which neither the order nor the look of a line gives away."""
    found, keyed, sample = None, 0, lines[:SAMPLE]
    for index, (word, rest) in enumerate(sample):
        key = word.lower()
        anagrams = [other for other in every_word(rest) if _key(other) == key]
        keyed += bool(anagrams)
        found = found or next((Doubt(index, other) for other in anagrams if other.lower() != key), None)
    return found if keyed * 2 > len(sample) else None


def other_words(lines: Sequence[Line], longest: int, mostly_bare: bool = False) -> Doubt | None:
    """The first word that would be dropped for its place, unless a third of the like lines hold notes."""
    if not any(line.rest for line in lines):
        return None
    listed = Counter(line.word.lower() for line in lines)
    beside = {
        index: ([], True) if _is_note(line, listed, mostly_bare) else _cells(line)
        for index, line in enumerate(lines)
        if line.rest
    }
    repeats = Counter(cell for cells, _ in beside.values() for cell in set(cells))
    # A list of lines such as `CAT ACT` has each word's sorted letters as a label.
    sample = lines[:SAMPLE]
    keyed = sum(_key(line.word) in every_word(line.rest.lower()) for line in sample) * 2 > len(sample)
    balance: Counter[str] = Counter()
    doubts: dict[str, Doubt] = {}
    for index, (cells, defined) in beside.items():
        line = lines[index]
        labels = PARTS_OF_SPEECH | {_key(line.word)} if keyed else PARTS_OF_SPEECH
        # A cell that repeats is a label, such as a level or a topic.
        words = [word for cell in cells if repeats[cell] == 1 for word in cell if word.lower() not in labels]
        if dropped := [word for word in words if len(word) <= longest and word.lower() not in listed]:
            balance[line.gap] += 1
            doubts.setdefault(line.gap, Doubt(index, dropped[0]))
        elif defined or (cells and not words):
            balance[line.gap] -= 2
    return min((doubt for gap, doubt in doubts.items() if balance[gap] > 0), default=None)


def _is_note(line: Line, listed: Counter[str], mostly_bare: bool) -> bool:
    """The end of a phrase is, and so is what follows a dash, unless a label comes before it."""
    if mostly_bare and line.is_phrase:
        return not all(_akin(line.word, word) for word in line.rest.split())
    word = line.word.lower()
    return line.rest.lstrip().startswith(tuple("-–—")) and listed[word] == 1 and word not in PARTS_OF_SPEECH


def _cells(line: Line) -> tuple[list[tuple[str, ...]], bool]:
    """The words of each cell up to the first definition or phrase, and whether there is one."""
    in_table = line.gap in DELIMITERS
    cells: list[tuple[str, ...]] = []
    for cell in line.rest.split(line.gap) if in_table else [line.rest.lstrip(" :=")]:
        if DEFINITION.search(cell):
            return cells, True
        words = tuple(word for word in every_word(cell) if word.isalpha() and word != "NaN")
        is_phrase = in_table and 1 < len(words) <= _LONGEST_PHRASE and "," not in cell
        if is_phrase and not all(_akin(line.word, word) for word in words):
            return cells, True
        cells += [words] * bool(words)
    return cells, False


def _akin(word: str, other: str) -> bool:
    """As an inflection or an anagram is."""
    return other.lower().startswith(word.lower()) or _key(word) == _key(other)


def _key(word: str) -> str:
    return "".join(sorted(word.lower()))
