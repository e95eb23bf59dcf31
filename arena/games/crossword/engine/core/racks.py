"""Tiles as numbers, and a rack as one number: its tiles in order, five bits each, the first lowest."""

from ctypes import c_int32, c_uint8
from math import comb

from arena.engines.native import constants, entry, highest_bit
from arena.games.crossword import tiles

ORDER = " ABCDEFGHIJKLMNOPQRSTUVWXYZ?"  # a tile's number is its place here
BLANK = 27
LETTERS = (1 << BLANK) - 2  # a set of letters has the bit of each
PLAYED_BLANK = 32  # on the board, added to the letter that a blank stands for
UNIT = 10_000  # values of leaves, and equities, count so many to the point

POINTS = constants(c_uint8, [tiles.VALUES.get(tile, 0) for tile in ORDER.ljust(64)])
COUNTS = constants(c_uint8, [tiles.COUNTS.get(tile, 0) for tile in ORDER])

# Racks are ranked by size, then in the combinatorial number system, whether or not the bag could make them.
# A tile that is put at the end of a rack of some size adds RANK_STEP[size * 32 + tile] to its rank.
RANK_STEP = constants(
    c_int32,
    [
        comb(max(tile + size - 1, 0), size + 1) + comb(26 + size, size)
        for size in range(7)
        for tile in range(32)
    ],
)
LEAVES = comb(27 + 6, 6)  # the ranks of up to six tiles
RACKS = comb(27 + 7, 7)


def size_of(rack: int) -> int:
    return (highest_bit(2 * rack + 1) + 4) // 5


def points_of(rack: int) -> int:
    points = 0
    while rack:
        points += POINTS[rack & 31]
        rack >>= 5
    return points


def with_tile(rack: int, tile: int) -> int:
    shift = 0
    while 0 < (rack >> shift) & 31 < tile:
        shift += 5
    return (rack & ((1 << shift) - 1)) | (tile << shift) | (rack >> shift << (shift + 5))


def without_place(rack: int, place: int) -> int:
    shift = 5 * place
    return (rack & ((1 << shift) - 1)) | (rack >> (shift + 5) << shift)


@entry
def rank_of(rack: int) -> int:
    rank = row = 0
    while rack:
        rank += RANK_STEP[row + (rack & 31)]
        row += 32
        rack >>= 5
    return rank
