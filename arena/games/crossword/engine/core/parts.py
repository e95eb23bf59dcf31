"""The distinct parts of a rack, 128 at most, with all that a turn needs to know of each."""

from ctypes import POINTER, c_int16, c_int32, c_int64
from typing import Annotated

from arena.engines.native import I64, Array, Struct, prefetch, struct
from arena.engines.native.lanes import WIDTH, lanes, largest
from arena.games.crossword.engine.core.racks import LETTERS, POINTS, RANK_STEP, UNIT
from arena.games.crossword.engine.core.tables import IS_WORD, LETTER_KEY, Tables
from arena.games.crossword.engine.core.widths import (
    BLANK,
    KINDS,
    LARGE_SCORES,
    TILE_BITS,
    TILE_MASK,
    c_equity,
    c_letters,
)

NEVER = -(1 << (60 if LARGE_SCORES else 30))  # below any equity
BAG_NOT_EMPTY = -1  # in the place of the points on the rival's rack
# With an empty bag, tiles that are kept may count twice for the rival, and cost a turn.
STAYING_IN = 10
SHELF = 4 * WIDTH  # the parts of a size are numbered from size * SHELF

_NARROW = Annotated[Array[int], c_int32 * (8 * SHELF)]
_LETTERS = Annotated[Array[int], c_letters * (8 * SHELF)]
_EQUITIES = Annotated[Array[int], c_equity * (8 * SHELF)]
_WIDE = Annotated[Array[int], c_int64 * (8 * SHELF)]


@struct
class Group(Struct):
    """The most that the parts of one size can offer."""

    # Points and leave together: of those that spell a word, that do with one more letter, and of all.
    alone: I64
    through: I64
    gain: I64
    points: I64
    spells: I64


@struct
class Parts(Struct):
    leaves: Annotated[Array[int], POINTER(c_int32)]  # the value of each leave, by rank
    count: I64
    listed: Annotated[Array[int], c_int16 * 128]  # entries i and count - 1 - i together make the rack
    sizes: Annotated[Array[int], c_int64 * 8]  # how many parts have each
    groups: Annotated[Array[Group], Group * 8]
    rack: _WIDE
    key: _WIDE
    rank: _NARROW
    blanks: _NARROW
    letters: _LETTERS  # those that it can be
    points: _EQUITIES
    highest: _EQUITIES  # the points of its best tile
    second: _EQUITIES
    spells: _LETTERS
    rest: _NARROW  # the part that is kept if this one is played
    leave: _EQUITIES  # its value


def list_parts(parts: Parts, tables: Tables, rack: int) -> None:
    for size in range(1, 8):
        parts.sizes[size] = 0
    count, first, last_tile = 1, 0, 0
    while rack:
        tile = rack & TILE_MASK
        rack >>= TILE_BITS
        if tile != last_tile:  # a repeated tile joins only the parts that took the one before
            first = 0
        points, key, blank = POINTS[tile], LETTER_KEY[tile], tile == BLANK
        letters = LETTERS if blank else 1 << tile
        for index in range(first, count):
            old = parts.listed[index]
            size = old // SHELF
            new = (size + 1) * SHELF + parts.sizes[size + 1]
            parts.sizes[size + 1] += 1
            parts.listed[index + count - first] = new
            parts.rack[new] = parts.rack[old] | tile << TILE_BITS * size
            parts.key[new] = parts.key[old] + key
            parts.rank[new] = rank = parts.rank[old] + RANK_STEP[size * KINDS + tile]
            prefetch(tables.spells, rank)
            prefetch(parts.leaves, rank)
            parts.blanks[new] = parts.blanks[old] + blank
            parts.letters[new] = parts.letters[old] | letters
            parts.points[new] = parts.points[old] + points
            highest = parts.highest[old]
            parts.highest[new] = max(highest, points)
            parts.second[new] = max(parts.second[old], min(highest, points))
        first, count, last_tile = count, 2 * count - first, tile
    parts.count = count


def _value_parts(parts: Parts, tables: Tables, rival_points: int) -> None:
    last, spells, leaves = parts.count - 1, tables.spells, parts.leaves
    for index in range(last, 0, -1):
        part, rest = parts.listed[index], parts.listed[last - index]
        parts.spells[part], parts.rest[part] = spells[parts.rank[part]], rest
        if rival_points == BAG_NOT_EMPTY:
            parts.leave[part] = leaves[parts.rank[rest]]
        else:
            parts.leave[part] = (-2 * parts.points[rest] - STAYING_IN if rest else 2 * rival_points) * UNIT


def weigh_parts(parts: Parts, tables: Tables, rival_points: int) -> None:
    _value_parts(parts, tables, rival_points)
    for size in range(1, 8):
        group, count = parts.groups[size], parts.sizes[size]
        group.alone = group.through = group.gain = NEVER
        group.points = spells = 0
        for part in range(size * SHELF, size * SHELF + count):
            spells |= parts.spells[part]
        group.spells, start, left = spells, size * SHELF, (1 << count) - 1
        while left:
            points, spellings = lanes(parts.points, start), lanes(parts.spells, start)
            gains = points * UNIT + lanes(parts.leave, start)
            group.alone = largest(gains, left & (spellings & IS_WORD >= 1), group.alone)
            group.through = largest(gains, left & (spellings & LETTERS >= 1), group.through)
            group.gain, group.points = largest(gains, left, group.gain), largest(points, left, group.points)
            start, left = start + WIDTH, left >> WIDTH
