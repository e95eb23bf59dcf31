"""Tiles as numbers, and a rack as one number: its tiles in order, TILE_BITS each, the first lowest."""

from ctypes import c_int32, c_uint8
from math import comb

from arena.engines.native import constants, entry, highest_bit, loaded
from arena.games.crossword import tiles
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.engine.core.widths import BLANK, KINDS, TILE_BITS, TILE_MASK

ORDER = f" {RULES.tiles.letters}?"  # a tile's number is its place here
LETTERS = (1 << BLANK) - 2  # a set of letters has the bit of each
PLAYED_BLANK = KINDS  # on the board, added to the letter that a blank stands for
UNIT = 10_000  # values of leaves, and equities, count so many to the point

POINTS = loaded("points", c_uint8, [RULES.tiles.values.get(tile, 0) for tile in ORDER.ljust(2 * KINDS)])
COUNTS = loaded("counts", c_uint8, [tiles.tile_counts(RULES).get(tile, 0) for tile in ORDER])

# Racks are ranked by size, then in the combinatorial number system, whether or not the bag could make them.
# A tile that is put at the end of a rack of some size adds RANK_STEP[size * KINDS + tile] to its rank.
RANK_STEP = constants(
    c_int32,
    [
        comb(max(tile + size - 1, 0), size + 1) + comb(BLANK - 1 + size, size)
        for size in range(7)
        for tile in range(KINDS)
    ],
)
LEAVES = comb(BLANK + 6, 6)  # the ranks of up to six tiles
RACKS = comb(BLANK + 7, 7)


def size_of(rack: int) -> int:
    return (highest_bit(2 * rack + 1) + TILE_BITS - 1) // TILE_BITS


def tile_at(rack: int, place: int) -> int:
    return (rack >> TILE_BITS * place) & TILE_MASK


def points_of(rack: int) -> int:
    points = 0
    while rack:
        points += POINTS[rack & TILE_MASK]
        rack >>= TILE_BITS
    return points


def with_tile(rack: int, tile: int) -> int:
    shift = 0
    while 0 < (rack >> shift) & TILE_MASK < tile:
        shift += TILE_BITS
    return (rack & ((1 << shift) - 1)) | (tile << shift) | (rack >> shift << (shift + TILE_BITS))


def joined(rack: int, other: int) -> int:
    while other:
        rack = with_tile(rack, other & TILE_MASK)
        other >>= TILE_BITS
    return rack


def without_place(rack: int, place: int) -> int:
    shift = TILE_BITS * place
    return (rack & ((1 << shift) - 1)) | (rack >> (shift + TILE_BITS) << shift)


@entry
def rank_of(rack: int) -> int:
    rank = row = 0
    while rack:
        rank += RANK_STEP[row + (rack & TILE_MASK)]
        row += KINDS
        rack >>= TILE_BITS
    return rank
