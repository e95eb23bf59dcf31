"""Between the game's racks and moves, and the numbers that the compiled code has for them."""

from arena.games.crossword.board import ACROSS, DOWN, SIZE, Board
from arena.games.crossword.engine.core import board as core
from arena.games.crossword.engine.core.racks import ORDER
from arena.games.crossword.moves import PASS, Exchange, Move, Play
from arena.games.crossword.tiles import as_rack

_NUMBERS = {tile: number for number, tile in enumerate(ORDER)}


def rack_code(tiles: str) -> int:
    code = 0
    for number in sorted(map(_NUMBERS.__getitem__, tiles), reverse=True):
        code = code << 5 | number
    return code


def rack_of(code: int) -> str:
    return as_rack(ORDER[code >> shift & 31] for shift in range(0, code.bit_length(), 5))


def move_code(move: Move) -> int:
    if not isinstance(move, Play):
        return core.EXCHANGE | rack_code(move.tiles) if move.tiles else core.PASS
    line, start = (move.row, move.column) if move.across else (SIZE + move.column, move.row)
    tiles = sum((ord(letter) & 63) << 6 * index for index, letter in enumerate(move.placed.replace(".", "")))
    return line << core.LINE_SHIFT | start << core.START_SHIFT | tiles


def move_of(code: int, score: int, board: Board) -> Move:
    if code >= core.EXCHANGE:
        return PASS if code == core.PASS else Exchange(rack_of(code - core.EXCHANGE))
    line, start = code >> core.LINE_SHIFT, code >> core.START_SHIFT & 15
    tiles = code & (1 << core.START_SHIFT) - 1
    row, column, step = (line, start, ACROSS) if line < SIZE else (start, line - SIZE, DOWN)
    square, word, placed = row * DOWN + column, "", ""
    while (old := board.squares[square]) not in "./" or tiles:
        if old == ".":
            letter = chr(64 | tiles & 63)
            word, placed, tiles = word + letter, placed + letter, tiles >> 6
        else:
            word, placed = word + old, placed + "."
        square += step
    return Play(row, column, line < SIZE, word, placed, score)
