"""The rival's ways to go out. A move that spoils none of them is worth so little that it need not be made."""

from ctypes import c_int64
from typing import Annotated

from arena.engines.native import I64, Array, Struct, lowest_bit, struct
from arena.games.crossword.engine.core.board import (
    LINE_SHIFT,
    LINES,
    PASS,
    PLAYED_BITS,
    START_SHIFT,
    Board,
    crossing_line,
    run_start,
)
from arena.games.crossword.engine.core.widths import ROW, SIZE

MOST_THREATS = 62


@struct
class Threats(Struct):
    count: I64
    scores: Annotated[Array[int], c_int64 * MOST_THREATS]  # the highest first
    # By line * ROW + place: a bit for each threat that a tile on that square could spoil.
    spoiled: Annotated[Array[int], c_int64 * (LINES * ROW)]


def _note_square(threats: Threats, number: int, place: int) -> None:
    if place >= 0 and place < SIZE:
        threats.spoiled[number * ROW + place] |= 1 << threats.count
        threats.spoiled[crossing_line(number, place) * ROW + number % SIZE] |= 1 << threats.count


def add_threat(threats: Threats, board: Board, move: int, score: int) -> None:
    """A play depends on the squares of its new tiles, and on those at both ends of each of its words."""
    if not threats.count:
        for square in range(LINES * ROW):
            threats.spoiled[square] = 0
    number, place = move >> LINE_SHIFT, (move >> START_SHIFT) & (ROW - 1)
    tiles, empty, across = move & ((1 << START_SHIFT) - 1), ~board.lines[number].filled, number % SIZE
    _note_square(threats, number, place - 1)
    while tiles:
        place = lowest_bit(empty >> place << place)
        other = crossing_line(number, place)
        filled = board.lines[other].filled | 1 << across
        _note_square(threats, number, place)
        _note_square(threats, other, run_start(filled, across) - 1)
        _note_square(threats, other, lowest_bit(~filled >> across << across))
        tiles >>= PLAYED_BITS
        place += 1
    _note_square(threats, number, lowest_bit(empty >> place << place))
    threats.scores[threats.count] = score
    threats.count += 1


def threat_after(threats: Threats, board: Board, move: int) -> int:
    """The highest score with which the rival can surely still go out, or -1."""
    left = (1 << threats.count) - 1
    if move != PASS:
        number, place = move >> LINE_SHIFT, (move >> START_SHIFT) & (ROW - 1)
        tiles, empty = move & ((1 << START_SHIFT) - 1), ~board.lines[number].filled
        while tiles:
            place = lowest_bit(empty >> place << place)
            left &= ~threats.spoiled[number * ROW + place]
            tiles >>= PLAYED_BITS
            place += 1
    return threats.scores[lowest_bit(left)] if left else -1
