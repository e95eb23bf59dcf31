"""The board as lines, the rows and then the columns, each with its cross-checks and its spans.

A move is one number: the new tiles in order, PLAYED_BITS each, then where in its line the word starts, then
the line. An exchange is EXCHANGE and a rack. The pass is PASS. Of two moves of equal equity the lower is
preferred.
"""

from ctypes import c_int16, c_int32, c_int64, c_uint8, sizeof
from typing import Annotated

from arena.engines.native import (
    I32,
    I64,
    Array,
    Struct,
    constants,
    copy_bytes,
    entry,
    highest_bit,
    loaded,
    lowest_bit,
    struct,
)
from arena.games.crossword.board import grid_of
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.engine.core.racks import LETTERS, POINTS
from arena.games.crossword.engine.core.tables import PLACE_KEY, Tables, Text, hooks_of, random_keys
from arena.games.crossword.engine.core.widths import (
    KINDS,
    PLACE_BITS,
    ROW,
    SIZE,
    TILE_BITS,
    TILE_MASK,
    c_letters,
    c_score,
    c_weight,
)

LINES, CENTRE = 2 * SIZE, SIZE // 2
PLAYED_BITS = TILE_BITS + 1
START_SHIFT = 7 * PLAYED_BITS
LINE_SHIFT = START_SHIFT + PLACE_BITS
EXCHANGE = 2 * ROW << LINE_SHIFT
PASS = 2 * EXCHANGE
ALL_LINES = (1 << LINES) - 1
GAPS = ROW + 8  # room for a line's empty squares, and for a span to run past them
SPANS = 7 * ROW  # in a line, a span's number is (its new tiles - 1) * ROW + its first gap
SPAN_BITS = PLACE_BITS + 3  # on the board, it is its line's, and then so many bits
NEW_HOOKS, NEW_TILES = 1, 2


def _by_line(factors: list[int]) -> list[int]:
    rows = [factors[row * (SIZE + 1) :][:SIZE] for row in range(SIZE)]
    lines = *rows, *zip(*rows, strict=True), [1] * SIZE  # lanes may run past the last
    return [factor for line in lines for factor in (*line, *[1] * (ROW - SIZE))]


# By line * ROW + place.
LETTER_FACTOR = loaded("letter_factors", c_uint8, _by_line(grid_of(RULES).letter_factors))
WORD_FACTOR = loaded("word_factors", c_uint8, _by_line(grid_of(RULES).word_factors))
# By line: whether the first play may lie in it. Where the columns repeat the rows, the row serves for both.
_opening = {CENTRE, CENTRE + SIZE * (RULES.board != tuple(map("".join, zip(*RULES.board, strict=True))))}
OPENS = loaded("opens", c_uint8, [number in _opening for number in range(LINES)])
_SQUARE_KEY = constants(c_int64, random_keys(b"squares", SIZE * ROW))
_TILE_KEY = constants(c_int64, random_keys(b"tiles", 2 * KINDS))


_BYTES = Annotated[Array[int], c_uint8 * GAPS]
_WEIGHTS = Annotated[Array[int], c_weight * SPANS]


@struct
class Line(Struct):
    stamp: I64  # two lines with the same have had the same done to them
    filled: I32  # a bit for each square with a tile
    crossed: I32  # and for each empty square with a tile to its side
    stale: I32  # what has changed since `spans.py` worked out the fields from `narrow` on
    tiles: Annotated[Array[int], c_uint8 * ROW]
    cross_points: Annotated[Array[int], c_int16 * ROW]  # of those tiles to the side
    hooks: Annotated[Array[int], c_letters * ROW]  # the letters that make a word with them, or its own
    narrow: I32  # the crossed squares, and those next to a run of tiles: few letters fit there
    allowed: Annotated[Array[int], c_letters * ROW]  # the letters that the runs beside it allow
    fits: Annotated[Array[int], c_letters * (2 * ROW)]  # those that the hooks allow too
    gaps: I64
    # By gap. The run of tiles before it starts at its edge, and the sums are of the tiles before that.
    edges: _BYTES
    letter_factors: _BYTES
    word_factors: _BYTES
    cross_weights: _BYTES  # of a new tile in the cross word
    cross_scores: Annotated[Array[int], c_score * GAPS]  # of the old tiles there
    keys: Annotated[Array[int], c_int64 * GAPS]
    old_points: Annotated[Array[int], c_score * GAPS]
    old_letters: Annotated[Array[int], c_letters * GAPS]  # a bit for the first of each run
    ends: Annotated[Array[int], c_int32 * ROW]  # a bit for each place that may follow a word from its edge
    spans: Annotated[Array[int], c_int32 * 8]  # by size, a bit for each gap at which a span begins
    # By span. Its score is the base, and for each new tile its points times a weight.
    bases: Annotated[Array[int], c_score * SPANS]
    factors: _WEIGHTS  # of the word, and the least weight
    most_extras: _WEIGHTS  # no weight exceeds the factor by more
    other_extras: _WEIGHTS  # the sum of all such excesses, less the most
    needs: Annotated[Array[int], c_letters * SPANS]  # what `Tables.spells` must say of the new tiles


@struct
class Board(Struct):
    tables: Tables
    key: I64  # 0 when it is empty
    lines: Annotated[Array[Line], Line * LINES]


_BOARD_HEAD, _LINE_HEAD, _LINE = vars(Board)["lines"].offset, vars(Line)["narrow"].offset, sizeof(Line)


def copy_board(target: Board, source: Board) -> None:
    """Both have only ever had one word list."""
    copy_bytes(target, source, _BOARD_HEAD)
    for number in range(LINES):
        line, copy = source.lines[number], target.lines[number]
        if copy.stamp != line.stamp or copy.stale > line.stale:
            copy_bytes(copy, line, _LINE_HEAD if line.stale & NEW_TILES else _LINE)


def crossing_line(number: int, place: int) -> int:
    """The line that crosses this one at this place."""
    return place + SIZE if number < SIZE else place


def _put(board: Board, number: int, place: int, tile: int) -> None:
    line, other, across = board.lines[number], board.lines[crossing_line(number, place)], number % SIZE
    line.tiles[place] = other.tiles[across] = tile
    line.filled |= 1 << place
    other.filled |= 1 << across
    line.crossed &= ~(1 << place)
    other.crossed &= ~(1 << across)
    line.hooks[place] = other.hooks[across] = 1 << (tile & TILE_MASK)
    line.stale = other.stale = NEW_TILES
    key = _SQUARE_KEY[number * ROW + place if number < SIZE else place * ROW + across] * _TILE_KEY[tile]
    board.key ^= key
    line.stamp ^= key
    other.stamp ^= key


def run_start(filled: int, place: int) -> int:
    """Of the tiles that stand just before this place, or the place itself."""
    return highest_bit((~filled & ((1 << place) - 1)) << 1 | 1)


def _check_hole(board: Board, number: int, hole: int) -> None:
    """Tells the line that crosses at this empty square what this line demands of it."""
    line = board.lines[number]
    first = run_start(line.filled, hole)
    key, points, place = 0, 0, first
    while place == hole or line.tiles[place]:
        key += PLACE_KEY[(place - first) * KINDS + (line.tiles[place] & TILE_MASK)]
        points += POINTS[line.tiles[place]]
        place += 1
    other, across = board.lines[crossing_line(number, hole)], number % SIZE
    other.hooks[across] = hooks_of(board.tables, key)
    other.cross_points[across] = points
    other.crossed |= 1 << across
    other.stale |= NEW_HOOKS
    other.stamp ^= (key + points) * _SQUARE_KEY[across]


def _check_ends(board: Board, number: int, place: int) -> None:
    """Of the run of tiles that includes this place."""
    filled = board.lines[number].filled
    before, after = run_start(filled, place) - 1, lowest_bit(~filled >> place << place)
    if before >= 0:
        _check_hole(board, number, before)
    if after < SIZE:
        _check_hole(board, number, after)


def place_move(board: Board, move: int) -> None:
    """An exchange or the pass changes nothing."""
    if move >= EXCHANGE:
        return
    number, place = move >> LINE_SHIFT, (move >> START_SHIFT) & (ROW - 1)
    tiles = move & ((1 << START_SHIFT) - 1)
    while tiles:
        place = lowest_bit(~board.lines[number].filled >> place << place)
        _put(board, number, place, tiles & (2 * KINDS - 1))
        _check_ends(board, crossing_line(number, place), number % SIZE)
        tiles >>= PLAYED_BITS
    _check_ends(board, number, place)


def clear_board(board: Board) -> None:
    board.key = 0
    for number in range(LINES):
        line = board.lines[number]
        line.filled = line.crossed = 0
        line.stale, line.stamp = NEW_TILES, 1
        for place in range(ROW):
            line.tiles[place] = line.cross_points[place] = 0
            line.hooks[place] = LETTERS


@entry
def load_board(board: Board, text: Text) -> None:
    """From a byte for each square, row by row: a tile, or 0."""
    clear_board(board)
    for square in range(SIZE * SIZE):
        if text[square]:
            _put(board, square // SIZE, square % SIZE, text[square])
    for number in range(LINES):
        filled = board.lines[number].filled
        for place in range(SIZE):
            if ((filled << 1 | filled >> 1) & ~filled) >> place & 1:
                _check_hole(board, number, place)
