"""A word list as hash tables, which answer the generator's questions without a walk through a graph.

A key is a sum of random numbers: one for each letter, where order does not matter, or one for each letter at
its place, where it does. A table without keys merges what collides, so it can say "maybe" for "no", and
serves only to save work. Words of each length have a region of their own, so that the short ones, which are
asked for most, lie close together in the processor's cache.
"""

from ctypes import POINTER, c_char_p, c_int64, c_uint8
from hashlib import shake_128
from typing import Annotated

from arena.engines.native import I64, Array, Struct, constants, entry, struct
from arena.games.crossword.engine.core.racks import LETTERS, rank_of, tile_at, with_tile, without_place
from arena.games.crossword.engine.core.widths import BLANK, BLANKS, KINDS, ROW, Letters, c_letters

LENGTH_BITS = 5  # the lowest of a key count its letters
LENGTHS = 1 << LENGTH_BITS


def random_keys(name: bytes, count: int) -> list[int]:
    """Of 58 bits, so that sums do not overflow."""
    data = shake_128(name).digest(8 * count)
    return [int.from_bytes(data[at : at + 8]) >> 6 & -LENGTHS | 1 for at in range(0, len(data), 8)]


LETTER_KEY = constants(c_int64, [0, *random_keys(b"letters", BLANK - 1), 0])  # a blank adds nothing
PLACE_KEY = constants(c_int64, random_keys(b"places", ROW * KINDS))  # by place * KINDS + letter; 0 is a hole
IS_WORD = 1
_UNSTORED = max(24, BLANK - 5)  # bits of a hook's key, which its place stands for


@struct
class Word(Struct):
    key: I64
    letters: Annotated[Array[int], c_uint8 * ROW]


@struct
class Fragment(Struct):
    """How words go on around a run of letters."""

    shapes: I64  # bit 8 * letters before + letters after, where 7 stands for 7 or more
    before: Letters  # the letters that come next to it
    after: Letters


@struct
class Region(Struct):
    start: I64
    mask: I64  # its size, a power of two, less one


@struct
class Regions(Struct):
    """By the length of the word. The last of each starts at its table's end."""

    of_words: Annotated[Array[Region], Region * LENGTHS]
    of_holes: Annotated[Array[Region], Region * LENGTHS]  # in `completions` and `hooks`
    spelled_mask: I64  # for each number of blanks
    fragment_mask: I64


@struct
class Tables(Struct):
    # By a rack's rank: IS_WORD if it spells a word, and each letter with which it spells one.
    spells: Annotated[Array[int], POINTER(c_letters)]
    # By the key of some letters, probed in line: the words that they spell.
    words: Annotated[Array[Word], POINTER(Word)]
    # By the key of some letters, merged: each letter with which they spell a word.
    completions: Annotated[Array[int], POINTER(c_letters)]
    # By the key of a word with a hole, probed in line: most of that key, and the letters that fill the hole.
    hooks: Annotated[Array[int], POINTER(c_int64)]
    # By the key of a run of letters, merged.
    fragments: Annotated[Array[Fragment], POINTER(Fragment)]
    # A bit by the key of some letters, merged: whether they spell a word. Then with one blank, and two.
    spelled: Annotated[Array[int], POINTER(c_uint8)]
    regions: Annotated[Array[Regions], POINTER(Regions)]


def _stored(key: int) -> int:
    return key >> _UNSTORED & (1 << 63 - BLANK) - 1


def _place(region: Region, key: int, step: int) -> int:
    return region.start + ((key >> LENGTH_BITS) + step & region.mask)


def word_place(tables: Tables, key: int) -> int:
    """The first to look at. The region has room for all its words to follow its last place."""
    return _place(tables.regions[0].of_words[key % LENGTHS], key, 0)


def completion_place(tables: Tables, key: int) -> int:
    return _place(tables.regions[0].of_holes[key % LENGTHS + 1], key, 0)


def fragment_place(tables: Tables, key: int) -> int:
    return key >> LENGTH_BITS & tables.regions[0].fragment_mask


def hook_place(tables: Tables, key: int) -> int:
    """Where this key's hooks are, or else an empty place."""
    region, step = tables.regions[0].of_holes[key % LENGTHS], 0
    while True:
        place = _place(region, key, step)
        if not tables.hooks[place] or tables.hooks[place] >> BLANK == _stored(key):
            return place
        step += 1


def spelled_place(mask: int, key: int, blanks: int) -> int:
    """More than two blanks are too rare to be worth a table. They get the first place, which says "maybe"."""
    return 0 if BLANKS > 2 and blanks > 2 else (key >> LENGTH_BITS & mask) + blanks * (mask + 1)


def may_spell(tables: Tables, key: int, blanks: int) -> int:
    place = spelled_place(tables.regions[0].spelled_mask, key, blanks)
    return tables.spelled[place >> 3] >> (place & 7) & 1


def _mark_spelled(tables: Tables, key: int, blanks: int) -> None:
    place = spelled_place(tables.regions[0].spelled_mask, key, blanks)
    tables.spelled[place >> 3] |= 1 << (place & 7)


def _mark_spelling(tables: Tables, rack: int, bit: int, first: int, end: int, blanks: int) -> None:
    """And with up to so many blanks in the place of its tiles from `first` to just before `end`."""
    tables.spells[rank_of(rack)] |= bit
    for place in range(first, end if blanks else first):
        _mark_spelling(tables, with_tile(without_place(rack, place), BLANK), bit, place, end - 1, blanks - 1)


def _add_racks(tables: Tables, word: Word, length: int) -> None:
    rack = 0
    for place in range(length):
        rack = with_tile(rack, word.letters[place])
    if length < 8:
        _mark_spelling(tables, rack, IS_WORD, 0, length, BLANKS)
    for place in range(length):
        _mark_spelling(tables, without_place(rack, place), 1 << tile_at(rack, place), 0, length - 1, BLANKS)


def _add_fragments(tables: Tables, word: Word, length: int) -> None:
    for start in range(length):
        key = 0
        for last in range(start, length):
            key += PLACE_KEY[(last - start) * KINDS + word.letters[last]]
            fragment = tables.fragments[fragment_place(tables, key)]
            fragment.shapes |= 1 << (8 * min(start, 7) + min(length - 1 - last, 7))
            if start:
                fragment.before |= 1 << word.letters[start - 1]
            if last + 1 < length:
                fragment.after |= 1 << word.letters[last + 1]


def _add_holes(tables: Tables, word: Word, length: int) -> None:
    whole = 0
    _mark_spelled(tables, word.key, 0)
    for place in range(length):
        whole += PLACE_KEY[place * KINDS + word.letters[place]]
    for place in range(length):
        letter = word.letters[place]
        others = word.key - LETTER_KEY[letter]
        tables.completions[completion_place(tables, others)] |= 1 << letter
        _mark_spelled(tables, others, 1)
        for second in range(place):
            _mark_spelled(tables, others - LETTER_KEY[word.letters[second]], 2)
        key = whole - PLACE_KEY[place * KINDS + letter] + PLACE_KEY[place * KINDS]
        tables.hooks[hook_place(tables, key)] |= (_stored(key) << BLANK) | (1 << letter)


Text = Annotated[bytes, c_char_p]


@entry
def add_words(tables: Tables, text: Text, size: int) -> None:
    """Each is the numbers of 2 to SIZE letters, and a 0."""
    start = 0
    _mark_spelled(tables, 0, 0)
    while start < size:
        key = length = 0
        while text[start + length]:
            key += LETTER_KEY[text[start + length]]
            length += 1
        place = word_place(tables, key)
        while tables.words[place].key:
            place += 1
        word = tables.words[place]
        word.key = key
        for index in range(length):
            word.letters[index] = text[start + index]
        _add_holes(tables, word, length)
        _add_fragments(tables, word, length)
        if length <= 8:
            _add_racks(tables, word, length)
        start += length + 1


def hooks_of(tables: Tables, key: int) -> int:
    return tables.hooks[hook_place(tables, key)] & LETTERS
