"""How wide the rules make the numbers. Narrow ones are worked on twice as fast."""

from ctypes import c_int16, c_int32, c_int64, c_uint8
from math import prod
from typing import Annotated, Any

from arena.games.crossword.board import grid_of
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.tiles import RACK_SIZE

_MOST_BONUS = 1000


def _has_large_scores() -> bool:
    """Whether a play might not fit the narrow fields of a `Line`, by a rough bound."""
    grid, tiles = grid_of(RULES), RULES.tiles
    dearest = sorted(map(tiles.values.__getitem__, tiles.bag), reverse=True)[: grid.side]
    rows = [range(row * grid.down, row * grid.down + grid.side) for row in range(grid.side)]
    for line in (*rows, *zip(*rows, strict=True)):
        factor = prod(sorted(grid.word_factors[square] for square in line)[-RACK_SIZE:])
        extra = sum(sorted(grid.letter_factors[square] - 1 for square in line)[-RACK_SIZE:])
        weight = factor * max(1, extra) + 4 * RACK_SIZE
        if (
            weight > 255
            or sum(dearest) * (factor + 4 * RACK_SIZE) + dearest[0] * weight > 30_000 - _MOST_BONUS
        ):
            return True
    return False


SIZE = len(RULES.board)
PLACE_BITS = SIZE.bit_length() if SIZE > 15 else 4
ROW = 1 << PLACE_BITS  # room for a line's squares, and at least one more

BLANK = len(RULES.tiles.letters) + 1  # the letters are numbered from 1
BLANKS = 2 if RULES.tiles.blanks <= 2 else 4  # on a rack, at most
TILE_BITS = 5 if BLANK < 32 else 6
KINDS = 1 << TILE_BITS  # room for the numbers of tiles
TILE_MASK = KINDS - 1
MOST_TILES = 256  # in a set

LARGE_SCORES = _has_large_scores()

# As types of ctypes, and as fields.
c_letters: Any = c_int32 if BLANK < 32 else c_int64  # a set of letters
c_equity: Any = c_int64 if LARGE_SCORES else c_int32
c_score: Any = c_int64 if LARGE_SCORES else c_int16
c_weight: Any = c_int32 if LARGE_SCORES else c_uint8
Letters = Annotated[int, c_letters]
Equity = Annotated[int, c_equity]
Score = Annotated[int, c_score]
