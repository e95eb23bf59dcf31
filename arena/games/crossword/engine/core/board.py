"""The board as 30 lines, the rows and then the columns, each with its cross-checks and its spans.

A move is one number: the new tiles in order, six bits each, then where in its line the word starts, then the
line. An exchange is EXCHANGE and a rack. The pass is PASS. Of two moves of equal equity the lower is
preferred.
"""

from ctypes import c_int16, c_int32, c_int64, c_uint8, sizeof
from typing import Annotated

from arena.engines.native import (
    I16,
    I32,
    I64,
    U8,
    Array,
    Struct,
    constants,
    copy_bytes,
    entry,
    highest_bit,
    lowest_bit,
    struct,
)
from arena.games.crossword import board as premiums
from arena.games.crossword.engine.core.racks import LETTERS, PLAYED_BLANK, POINTS
from arena.games.crossword.engine.core.tables import PLACE_KEY, Tables, Text, hooks_of, random_keys

SIZE, LINES, CENTRE = 15, 30, 7
START_SHIFT, LINE_SHIFT = 42, 46
EXCHANGE, PASS = 1 << 51, 1 << 52
MOST_SPANS = 7 * SIZE

# By line * 16 + place. The board is symmetric, so the columns repeat the rows.
LETTER_FACTOR = constants(c_uint8, [*premiums.LETTER_FACTORS, 1] * 2)
WORD_FACTOR = constants(c_uint8, [*premiums.WORD_FACTORS, 1] * 2)
_SQUARE_KEY = constants(c_int64, [key | 1 for key in random_keys(b"squares", SIZE * 16)])
_TILE_KEY = constants(c_int64, random_keys(b"tiles", 64))


@struct
class Span(Struct):
    """Where a whole word could lie. Its score is `base`, and for each new tile its points times a weight."""

    key: I64  # of the letters that it plays through
    needs: I32  # what `Tables.spells` must say of the new tiles
    base: I16
    empties: I16  # a bit for each
    start: U8
    length: U8
    group: U8  # the number of new tiles, plus 8 for one old letter or 16 for more
    factor: U8  # of the word, and the least weight
    most_extra: U8  # no weight exceeds the factor by more
    other_extra: U8  # the sum of all such excesses, less `most_extra`
    line: U8


@struct
class Line(Struct):
    filled: I32  # a bit for each square with a tile
    crossed: I32  # and for each empty square with a tile to its side
    narrow: I32  # for those, and for the squares next to a run of tiles: few letters fit there
    stale: I32  # whether `narrow`, `fits` and the spans are to be worked out again
    count: I64  # of spans
    tiles: Annotated[Array[int], c_uint8 * 16]
    cross_points: Annotated[Array[int], c_int16 * 16]  # of those tiles to the side
    hooks: Annotated[Array[int], c_int32 * 16]  # the letters that make a word with them
    fits: Annotated[Array[int], c_int32 * 32]  # the letters that a word along the line can have here
    spans: Annotated[Array[Span], Span * MOST_SPANS]


@struct
class Board(Struct):
    tables: Tables
    key: I64  # 0 when it is empty
    lines: Annotated[Array[Line], Line * LINES]


_BOARD_HEAD, _LINE_HEAD, _SPAN = vars(Board)["lines"].offset, vars(Line)["spans"].offset, sizeof(Span)


def copy_board(target: Board, source: Board) -> None:
    copy_bytes(target, source, _BOARD_HEAD)
    for number in range(LINES):
        line = source.lines[number]
        copy_bytes(target.lines[number], line, _LINE_HEAD + line.count * _SPAN)


def _other(number: int, place: int) -> int:
    """The line that crosses this one at this place."""
    return place + SIZE if number < SIZE else place


def _put(board: Board, number: int, place: int, tile: int) -> None:
    line, other, across = board.lines[number], board.lines[_other(number, place)], number % SIZE
    line.tiles[place] = other.tiles[across] = tile
    line.filled |= 1 << place
    other.filled |= 1 << across
    line.crossed &= ~(1 << place)
    other.crossed &= ~(1 << across)
    line.stale = other.stale = 1
    board.key ^= _SQUARE_KEY[number * 16 + place if number < SIZE else place * 16 + across] * _TILE_KEY[tile]


def _run_start(filled: int, place: int) -> int:
    """Of the tiles that stand just before this place, or the place itself."""
    return highest_bit((~filled & ((1 << place) - 1)) << 1 | 1)


def _check_hole(board: Board, number: int, hole: int) -> None:
    """Tells the line that crosses at this empty square what this line demands of it."""
    line = board.lines[number]
    first = _run_start(line.filled, hole)
    key, points, place = 0, 0, first
    while place == hole or line.tiles[place]:
        key += PLACE_KEY[(place - first) * 32 + (line.tiles[place] & 31)]
        points += POINTS[line.tiles[place]]
        place += 1
    other, across = board.lines[_other(number, hole)], number % SIZE
    other.hooks[across] = hooks_of(board.tables, key)
    other.cross_points[across] = points
    other.crossed |= 1 << across
    other.stale = 1


def _check_ends(board: Board, number: int, place: int) -> None:
    """Of the run of tiles that includes this place."""
    filled = board.lines[number].filled
    before, after = _run_start(filled, place) - 1, lowest_bit(~filled >> place << place)
    if before >= 0:
        _check_hole(board, number, before)
    if after < SIZE:
        _check_hole(board, number, after)


def place_move(board: Board, move: int) -> None:
    """An exchange or the pass changes nothing."""
    if move >= EXCHANGE:
        return
    number, place, tiles = move >> LINE_SHIFT, (move >> START_SHIFT) & 15, move & ((1 << START_SHIFT) - 1)
    while tiles:
        place = lowest_bit(~board.lines[number].filled >> place << place)
        _put(board, number, place, tiles & 63)
        _check_ends(board, _other(number, place), number % SIZE)
        tiles >>= 6
    _check_ends(board, number, place)


def clear_board(board: Board) -> None:
    board.key = 0
    for number in range(LINES):
        line = board.lines[number]
        line.filled = line.crossed = line.count = 0
        line.stale = 1
        for place in range(16):
            line.tiles[place] = line.cross_points[place] = 0
            line.hooks[place] = LETTERS


@entry
def load_board(board: Board, text: Text) -> None:
    """From 15 rows joined by `/`."""
    clear_board(board)
    for square in range(SIZE * 16 - 1):
        if text[square] > 64:  # a letter, whose bit for lower case is PLAYED_BLANK
            _put(board, square >> 4, square & 15, text[square] & (PLAYED_BLANK | 31))
    for number in range(LINES):
        filled = board.lines[number].filled
        for place in range(SIZE):
            if ((filled << 1 | filled >> 1) & ~filled) >> place & 1:
                _check_hole(board, number, place)
