"""Referees a stored game again from its deal and the recorded moves."""

from arena.games.crossword.moves import PASS, IllegalMove, Turn
from arena.games.crossword.record import GameRecord
from arena.games.crossword.state import GameState


def discrepancy(record: GameRecord, state: GameState) -> str | None:
    """`state` is a new game on the same deal."""
    for number, stored in enumerate(record.turns, start=1):
        if problem := _check_turn(state, stored):
            return f"turn {number}: {problem}"
    if not state.over:
        return f"the game is not over after its {len(record.turns)} turns"
    if state.racks != record.left:
        return f"the tiles left are {state.racks}, not {record.left}"
    return _check_defaults(record)


def _check_turn(state: GameState, stored: Turn) -> str | None:
    if state.over:
        return "the game was over before it"
    if (rack := state.racks[state.seat]) != stored.rack:
        return f"the seed deals the rack {rack}, not {stored.rack}"
    try:
        move = state.judge(str(stored.move))
    except IllegalMove as illegal:
        return str(illegal)
    if move != stored.move:
        return f"the move is {move} for {move.score}, not {stored.move} for {stored.score}"
    state.make(move)
    return None


def _check_defaults(record: GameRecord) -> str | None:
    """A bot that was at fault, or was not asked, can only have passed."""
    at_fault, sits_out = {fault[:2] for fault in record.faults}, set(record.sat_out)
    out = set()
    for number, (seat, _, move) in enumerate(record.turns, start=1):
        if (seat, (number,)) in sits_out:
            out.add(seat)
        if move != PASS and (seat in out or (seat, (number,)) in at_fault):
            return f"turn {number}: seat {seat} has the move {move}, although it gave no legal reply"
    return None
