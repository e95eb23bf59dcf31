"""The endgame: negamax with a table of positions. At the horizon the kibitzer plays on to the end.

The rules end a game after six passes, but whoever gains by passing twice gains as much by passing once, so
two in a row end it here, with the same value.
"""

from ctypes import POINTER, c_int64
from typing import Annotated

from arena.engines.native import I64, U8, Array, Struct, entry, struct
from arena.games.crossword.engine.core.board import PASS, Board, copy_board, place_move
from arena.games.crossword.engine.core.finder import Finder, Found, set_found
from arena.games.crossword.engine.core.generator import find_all, find_best
from arena.games.crossword.engine.core.racks import UNIT, points_of
from arena.games.crossword.engine.core.threats import MOST_THREATS, Threats, add_threat, threat_after
from arena.games.crossword.engine.core.widths import LARGE_SCORES, Score

INFINITE = 1 << 40 if LARGE_SCORES else 32_000
LEVELS = 16  # a board for each number of plays made
PASSES = 2
_PROVED = 255  # as a depth
_AT_LEAST, _AT_MOST = 1, 2
_CLOSE = 40  # points
_FEW_MOVES = 4  # making so few costs less than listing the threats


@struct
class Memo(Struct):
    key: I64
    move: I64
    kept: I64
    score: Score
    value: Score
    depth: U8
    bound: U8  # both bits for an exact value


@struct
class Search(Struct):
    finder: Finder  # its list of moves is the stack of all nodes' moves
    boards: Annotated[Array[Board], Board * LEVELS]
    threats: Threats
    killers: Annotated[Array[int], c_int64 * LEVELS]
    memos: Annotated[Array[Memo], POINTER(Memo)]
    memo_mask: I64
    work: I64  # what is left: each search for moves takes one. Below 0, values mean nothing.
    proved: I64  # whether the last value that was returned rests on no guess
    passes: I64  # at the root
    best: Found  # at the root, so far
    value: I64


def _play_on(search: Search, level: int, mine: int, theirs: int, passes: int) -> int:
    board, best, value, sign = search.boards[level], search.finder.best, 0, 1
    while True:
        search.work -= 1
        find_best(search.finder, board, mine, points_of(theirs), 0)
        value += sign * best.score
        if not best.kept:
            return value + sign * 2 * points_of(theirs)
        passes = passes - 1 if best.move == PASS else PASSES
        if not passes:
            return value + sign * (points_of(theirs) - points_of(mine))
        if best.move != PASS:
            if board.key == search.boards[level].key:
                copy_board(search.boards[level + 1], board)
                board = search.boards[level + 1]
            place_move(board, best.move)
        mine, theirs, sign = theirs, best.kept, -sign


def _bring_forward(finder: Finder, place: int, end: int, killer: int) -> None:
    """Moves the most promising of the moves that are left to `place`."""
    chosen, highest = place, -(1 << 60)
    for index in range(place, end):
        found = finder.found[index]
        promise = found.score * UNIT + found.leave + (100 * UNIT if found.move == killer else 0)
        if promise > highest:
            chosen, highest = index, promise
    one, other = finder.found[place], finder.found[chosen]
    move, kept, score, leave = one.move, one.kept, one.score, one.leave
    set_found(one, other.move, other.kept, other.score, other.leave)
    set_found(other, move, kept, score, leave)


def _list_moves(search: Search, level: int, mine: int, theirs: int) -> int:
    """Adds the pass and all plays to the stack. Returns whether there was room."""
    finder = search.finder
    search.work -= 4
    if finder.count >= finder.room:
        return 0
    set_found(finder.found[finder.count], PASS, mine, 0, -(2 * points_of(mine) + 10) * UNIT)
    finder.count += 1
    find_all(finder, search.boards[level], mine, points_of(theirs), 0)
    complete = finder.count <= finder.room
    finder.count = min(finder.count, finder.room)
    return complete


def _list_threats(search: Search, level: int, mine: int, theirs: int) -> None:
    """Uses the stack above its top."""
    finder, board = search.finder, search.boards[level]
    first = end = finder.count
    search.work -= 4
    find_all(finder, board, theirs, points_of(mine), 0)
    for index in range(first, min(finder.count, finder.room)):
        found = finder.found[index]
        if not found.kept:
            set_found(finder.found[end], found.move, 0, found.score, 0)
            end += 1
    finder.count, search.threats.count = first, 0
    for index in range(first, min(end, first + MOST_THREATS)):
        _bring_forward(finder, index, end, 0)
        add_threat(search.threats, board, finder.found[index].move, finder.found[index].score)


def _drop_hopeless(search: Search, level: int, first: int, passes: int, floor: int) -> int:
    """The moves that a threat holds to `floor` or less. Returns the most that any of them can be worth."""
    finder, board, end, most = search.finder, search.boards[level], first, -INFINITE
    for index in range(first, finder.count):
        found = finder.found[index]
        move, kept, score, leave = found.move, found.kept, found.score, found.leave
        threat = threat_after(search.threats, board, move)
        if threat >= 0 and kept != 0 and (move != PASS or passes > 1):
            loss = threat + 2 * points_of(kept)
            if score - loss <= floor:
                most = max(most, score - loss)
                continue
            leave = -min(loss * UNIT, 1 << 30)
        set_found(finder.found[end], move, kept, score, leave)
        end += 1
    finder.count = end
    return most


@entry
def negamax(
    search: Search, level: int, mine: int, theirs: int, passes: int, depth: int, alpha: int, beta: int
) -> int:
    """The mover's gain in spread, or a bound on it beyond the window. So many `passes` end the game."""
    finder, board, root = search.finder, search.boards[level], level == 0 and passes == search.passes
    key = board.key ^ (mine * 4 + passes) * 0x1E3779B97F4A7C15 ^ (theirs * 0x2545F4914F6CDD1D >> 1)
    memo = search.memos[(key ^ key >> 32) & search.memo_mask]
    if memo.key == key and memo.depth >= depth and not root:
        needed = (
            _AT_LEAST if memo.value >= beta else _AT_MOST if memo.value <= alpha else _AT_LEAST | _AT_MOST
        )
        if memo.bound & needed == needed:
            search.proved = memo.depth == _PROVED
            return memo.value
    if search.work < 0:
        return 0
    if depth == 0:
        value = _play_on(search, level, mine, theirs, passes)
        if memo.key != key and memo.depth == 0:
            memo.key, memo.move, memo.value, memo.bound = key, 0, value, _AT_LEAST | _AT_MOST
        search.proved = 0
        return value

    # One likely move is tried before the others are listed, since it often settles the matter.
    if root and search.best.move:
        move, kept, score = search.best.move, search.best.kept, search.best.score
    elif memo.key == key and memo.move:
        move, kept, score = memo.move, memo.kept, memo.score
    else:
        search.work -= 1
        find_best(finder, board, mine, points_of(theirs), 0)
        move, kept, score = finder.best.move, finder.best.kept, finder.best.score
    first, bottom, place, end = move, finder.count, finder.count, -1
    best, best_move, best_kept, best_score, proved = -INFINITE, move, kept, score, 1
    while True:
        search.proved = 1
        if not kept:
            value = score + 2 * points_of(theirs)
        elif move == PASS and passes == 1:
            value = points_of(theirs) - points_of(mine)
        else:
            deeper, left, floor = level, passes - 1, max(alpha, best)
            if move != PASS:
                deeper, left = level + 1, PASSES
                copy_board(search.boards[deeper], board)
                place_move(search.boards[deeper], move)
            below = depth if move == PASS and move == first else depth - 1  # a stuck player costs no depth
            ceiling = beta if end < 0 else floor + 1
            value = score - negamax(search, deeper, theirs, kept, left, below, score - ceiling, score - floor)
            if ceiling <= value < beta:
                value = score - negamax(
                    search, deeper, theirs, kept, left, below, score - beta, score - floor
                )
            if search.work < 0:
                finder.count = bottom
                return 0
        proved &= search.proved
        if value > best:
            best, best_move, best_kept, best_score = value, move, kept, score
            if root:
                set_found(search.best, move, kept, score, 0)
                search.value = value
            if value >= beta:
                proved, search.killers[level] = search.proved, move
                break
        if end < 0:
            proved &= _list_moves(search, level, mine, theirs)
            if finder.count - bottom > _FEW_MOVES:
                _list_threats(search, level, mine, theirs)
                best = max(best, _drop_hopeless(search, level, bottom, passes, max(alpha, best)))
            end = finder.count
        move = first
        while move == first and place < end:
            _bring_forward(finder, place, end, search.killers[level])
            move, kept, score = finder.found[place].move, finder.found[place].kept, finder.found[place].score
            place += 1
        if move == first:
            break
    finder.count, search.proved = bottom, proved
    memo.key, memo.move, memo.kept, memo.score, memo.value = key, best_move, best_kept, best_score, best
    memo.depth = _PROVED if proved else depth
    memo.bound = (_AT_LEAST if best > alpha else 0) | (_AT_MOST if best < beta else 0)
    return best


def glance(search: Search, board: Board, mine: int, theirs: int, lead: int, work: int) -> int:
    """The mover's gain by the kibitzer's play or, if that leaves the game close, by its likeliest moves."""
    copy_board(search.boards[0], board)
    search.work, search.passes, search.best.move = work, PASSES, 0
    search.value = negamax(search, 0, mine, theirs, PASSES, 0, -INFINITE, INFINITE)
    if abs(lead + search.value) < _CLOSE:
        negamax(search, 0, mine, theirs, PASSES, 1, -INFINITE, INFINITE)
    return search.value
