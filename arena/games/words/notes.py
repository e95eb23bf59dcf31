"""Tells notes beside a list's words from more words, which would be dropped for their place alone."""

import re
from collections import Counter

from arena.games.words.lines import DELIMITERS, SAMPLE, Line, every_word

PARTS_OF_SPEECH = {
    *("n", "noun", "v", "verb", "adj", "adjective", "adv", "adverb", "pron", "pronoun"),
    *("prep", "preposition", "conj", "conjunction", "interj", "interjection", "article"),
}
DEFINITION = re.compile(r"(?i)[(\[{/]|[^\W\d]\.( |$)|\b(an?|the|to|of|or|and|in|for|with|that|who|which) +\w")


def sorted_letters_first(lines: list[Line]) -> int | None:
    """The first line that shows a list to be of lines such as `ACT CAT`."""
    rows = [(word.lower(), every_word(rest.lower())) for word, rest in lines[:SAMPLE]]
    keyed = [{other for other in others if _key(other) == key} for key, others in rows]
    telling = (index for index, anagrams in enumerate(keyed) if anagrams - {rows[index][0]})
    return next(telling, None) if sum(map(bool, keyed)) * 2 > len(rows) else None


def other_words(lines: list[Line], longest: int, mostly_bare: bool = False) -> int | None:
    """The first line with another playable word, unless a third of those laid out like it hold notes."""
    listed, sample = Counter(line.word.lower() for line in lines), lines[:SAMPLE]
    beside = {index: _beside(line, listed, mostly_bare) for index, line in enumerate(lines) if line.rest}
    repeats = Counter(cell for cells, _ in beside.values() for cell in set(cells))  # labels, such as levels
    keyed = sum(_key(word) in every_word(rest.lower()) for word, rest in sample) * 2 > len(sample)
    balance, first = Counter[str](), dict[str, int]()
    for index, (cells, is_note) in beside.items():
        gap, labels = lines[index].gap, PARTS_OF_SPEECH | {_key(lines[index].word) if keyed else ""}
        words = {word for cell in cells if repeats[cell] == 1 for word in cell} - labels
        if any(len(word) <= longest and word not in listed for word in words):
            balance[gap] += 1
            first.setdefault(gap, index)
        elif is_note or (cells and not words):
            balance[gap] -= 2
    return min((index for gap, index in first.items() if balance[gap] > 0), default=None)


def _beside(line: Line, listed: Counter[str], mostly_bare: bool) -> tuple[list[tuple[str, ...]], bool]:
    """The words of each cell up to the first definition or phrase, and whether there is one."""
    word, in_table = line.word.lower(), line.gap in DELIMITERS
    after_dash = line.rest.lstrip().startswith(tuple("-–—")) and listed[word] == 1
    cells: list[tuple[str, ...]] = []
    for cell in line.rest.split(line.gap) if in_table else [line.rest.lstrip(" :=")]:
        words = tuple(each for each in every_word(cell.lower()) if each.isalpha() and each != "nan")
        is_phrase = len(words) in (2, 3) and "," not in cell if in_table else mostly_bare and line.is_phrase
        # Inflections and anagrams in a row are no phrase.
        akin = all(each.startswith(word) or _key(each) == _key(word) for each in words)
        if (
            DEFINITION.search(cell)
            or (is_phrase and not akin)
            or (after_dash and word not in PARTS_OF_SPEECH)
        ):
            return cells, True
        cells += [words] * bool(words)
    return cells, False


def _key(word: str) -> str:
    return "".join(sorted(word.lower()))
