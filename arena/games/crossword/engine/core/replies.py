"""The best reply of one rack to each of several moves. A move changes few lines, so they share the search."""

from ctypes import c_int64
from typing import Annotated

from arena.engines.native import I64, Array, Struct, lowest_bit, struct
from arena.games.crossword.engine.core.board import (
    ALL_LINES,
    LINE_SHIFT,
    LINES,
    PASS,
    Board,
    copy_board,
    place_move,
)
from arena.games.crossword.engine.core.finder import Finder, Found, copy_found, equity_of, set_found
from arena.games.crossword.engine.core.generator import search_lines, take_rack
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY, NEVER
from arena.games.crossword.engine.core.spans import finish_spans, start_spans

SIDE_BY_SIDE = 16
_BY_MOVE = Annotated[Array[int], c_int64 * SIDE_BY_SIDE]


@struct
class Replies(Struct):
    boards: Annotated[Array[Board], Board * SIDE_BY_SIDE]  # after each move
    lines: _BY_MOVE  # those with spans
    changed: _BY_MOVE  # those that the move has changed
    rack: I64
    exchange: Found  # its best
    # By line, as it was before the moves: no play there is better. It is the best if it lies in that line.
    ceilings: Annotated[Array[Found], Found * LINES]
    searched: I64  # the lines that have one


def _fresh_lines(finder: Finder, board: Board) -> int:
    lines = start_spans(board, ALL_LINES, finder.survey)
    finish_spans(board, lines, finder.survey)
    return lines


def set_move(replies: Replies, finder: Finder, start: Board, index: int, move: int) -> None:
    board, changed = replies.boards[index], 0
    _fresh_lines(finder, start)
    copy_board(board, start)
    place_move(board, move)
    for number in range(LINES):
        changed |= (board.lines[number].stamp != start.lines[number].stamp) << number
    replies.lines[index], replies.changed[index] = _fresh_lines(finder, board), changed


def set_rack(replies: Replies, finder: Finder, start: Board, rack: int) -> None:
    finder.wants_all = replies.searched = 0
    take_rack(finder, start, rack, BAG_NOT_EMPTY, 1)
    replies.rack = rack
    copy_found(replies.exchange, finder.best)


def _beats(found: Found, finder: Finder) -> bool:
    equity = equity_of(found)
    return (equity > finder.floor) | (equity == finder.floor) & (found.move < finder.best.move)


def _take(finder: Finder, found: Found) -> None:
    finder.floor = equity_of(found)
    copy_found(finder.best, found)


def find_reply(replies: Replies, finder: Finder, index: int, may_exchange: int) -> None:
    """What `find_best` would find after that move, with tiles in the bag."""
    finder.floor = NEVER
    set_found(finder.best, PASS, replies.rack, 0, 0)
    if may_exchange:
        _take(finder, replies.exchange)
    same = replies.lines[index] & ~replies.changed[index]
    wanted, known = replies.lines[index] & ~(same & replies.searched), same & replies.searched
    left = known
    while left:
        ceiling = replies.ceilings[lowest_bit(left)]
        if (ceiling.move >> LINE_SHIFT == lowest_bit(left)) & _beats(ceiling, finder):
            _take(finder, ceiling)
        left &= left - 1
    while known:
        wanted |= _beats(replies.ceilings[lowest_bit(known)], finder) << lowest_bit(known)
        known &= known - 1
    search_lines(finder, replies.boards[index], wanted)
    left = wanted & same
    while left:
        ceiling = replies.ceilings[lowest_bit(left)]
        if not replies.searched >> lowest_bit(left) & 1 or _beats(ceiling, finder):
            copy_found(ceiling, finder.best)
        left &= left - 1
    replies.searched |= wanted & same
