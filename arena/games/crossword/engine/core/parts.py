"""The distinct parts of a rack, 128 at most, with all that a turn needs to know of each."""

from ctypes import POINTER, c_int32, c_int64, c_uint8
from typing import Annotated

from arena.engines.native import I64, Array, Struct, struct
from arena.games.crossword.engine.core.racks import BLANK, LETTERS, POINTS, RANK_STEP, UNIT
from arena.games.crossword.engine.core.tables import IS_WORD, LETTER_KEY, Tables

NEVER = -(1 << 30)  # below any equity
BAG_NOT_EMPTY = -1  # in the place of the points on the rival's rack
# With an empty bag, tiles that are kept may count twice for the rival, and cost a turn.
STAYING_IN = 10

_EACH = Annotated[Array[int], c_int32 * 128]
_BY_GROUP = Annotated[Array[int], c_int32 * 24]


@struct
class Parts(Struct):
    """Part 0 is empty. Parts i and count - 1 - i together make the rack."""

    leaves: Annotated[Array[int], POINTER(c_int32)]  # the value of each leave, by rank
    count: I64
    rack: Annotated[Array[int], c_int64 * 128]
    key: Annotated[Array[int], c_int64 * 128]
    rank: _EACH
    size: _EACH
    blanks: _EACH
    letters: _EACH  # those that it can be
    points: _EACH
    highest: _EACH  # the points of its best tile
    second: _EACH
    spells: _EACH
    leave: _EACH  # the value of what is kept if this part is played
    # By size * 64: the parts of that size.
    of_size: Annotated[Array[int], c_uint8 * 512]
    sizes: Annotated[Array[int], c_int32 * 8]
    # By a span's group, over the parts that may serve it.
    best_gain: _BY_GROUP  # points and leave together
    most_points: _BY_GROUP
    all_spells: Annotated[Array[int], c_int32 * 8]  # by size


def _list_parts(parts: Parts, rack: int) -> None:
    count, first, last_tile = 1, 0, 0
    while rack:
        tile = rack & 31
        rack >>= 5
        if tile != last_tile:  # a repeated tile joins only the parts that took the one before
            first = 0
        points, key, blank = POINTS[tile], LETTER_KEY[tile], tile == BLANK
        letters = LETTERS if blank else 1 << tile
        for old in range(first, count):
            new, size = old + count - first, parts.size[old]
            parts.rack[new] = parts.rack[old] | tile << 5 * size
            parts.key[new] = parts.key[old] + key
            parts.rank[new] = parts.rank[old] + RANK_STEP[size * 32 + tile]
            parts.size[new] = size + 1
            parts.blanks[new] = parts.blanks[old] + blank
            parts.letters[new] = parts.letters[old] | letters
            parts.points[new] = parts.points[old] + points
            parts.highest[new] = max(parts.highest[old], points)
            parts.second[new] = max(parts.second[old], min(parts.highest[old], points))
        first, count, last_tile = count, 2 * count - first, tile
    parts.count = count


def _value_parts(parts: Parts, tables: Tables, rival_points: int) -> None:
    last, spells, leaves = parts.count - 1, tables.spells, parts.leaves
    for part in range(1, last + 1):
        parts.spells[part] = spells[parts.rank[part]]
    if rival_points == BAG_NOT_EMPTY:
        for part in range(1, last + 1):
            parts.leave[part] = leaves[parts.rank[last - part]]
    else:
        for part in range(1, last):
            parts.leave[part] = -(2 * parts.points[last - part] + STAYING_IN) * UNIT
        parts.leave[last] = 2 * rival_points * UNIT


def _raise_bounds(parts: Parts, group: int, serves: int, gain: int, points: int) -> None:
    parts.best_gain[group] = max(parts.best_gain[group], gain if serves else NEVER)
    parts.most_points[group] = max(parts.most_points[group], points if serves else 0)


def study_rack(parts: Parts, tables: Tables, rack: int, rival_points: int) -> None:
    _list_parts(parts, rack)
    _value_parts(parts, tables, rival_points)
    for group in range(24):
        parts.best_gain[group], parts.most_points[group] = NEVER, 0
    for size in range(8):
        parts.sizes[size] = parts.all_spells[size] = 0
    for part in range(1, parts.count):
        size, spells, points = parts.size[part], parts.spells[part], parts.points[part]
        gain = points * UNIT + parts.leave[part]
        parts.of_size[size * 64 + parts.sizes[size]] = part
        parts.sizes[size] += 1
        parts.all_spells[size] |= spells
        _raise_bounds(parts, size, spells & IS_WORD, gain, points)
        _raise_bounds(parts, size + 8, spells & LETTERS, gain, points)
        _raise_bounds(parts, size + 16, 1, gain, points)
