"""Takes a stored game's moves through the referee again, with no bot."""

from collections.abc import Iterator, Sequence
from typing import Any

from arena.game import Game
from arena.model.equipment import Equipment
from arena.model.luck import Deal
from arena.model.record import Moment, Record
from arena.model.referee import Referee
from arena.model.settings import OPENING
from arena.model.state import State


class _Nobody:
    def __init__(self, players: int) -> None:
        self.seeds: Sequence[int] = [0] * players

    def tell(self, seat: int, lines: str) -> None:
        pass

    def announce(self, lines: str) -> None:
        pass


def discrepancy(game: Game, stored: Record, state: State, deal: Deal) -> str | None:
    """The first thing in a stored game that does not follow from a new state of its deal."""
    due, referee = _begun(game, stored, state, deal)
    refused = _make_moves(stored, referee)
    due.faults, due.sat_out = stored.faults, stored.sat_out
    if due == stored and not refused:
        return None
    differences = _differences("", stored.exported(), due.exported(), whole=not refused)
    return next(differences, refused or "what a seat was shown is not what is stored")


def _make_moves(stored: Record, referee: Referee[Any]) -> str | None:
    """To the end, or until one cannot have counted. That gives the reason."""
    faults = {fault[:2]: fault.kind for fault in stored.faults}
    sits_out, out = set(stored.sat_out), set()
    while seats := referee.state.to_move():
        moment, moves = referee.moment(), []
        for seat in seats:
            try:
                reply = stored.reply(seat, moment)
            except LookupError:
                return f"{stored.describe(moment)}: seat {seat} has to move, and no move is stored"
            move, illegal = referee.judge(seat, reply.encode().split())
            if illegal:
                return f"{stored.describe(moment)}: seat {seat}: {illegal.detail}"
            if (seat, moment) in sits_out:
                out.add(seat)
            if seat in out or (seat, moment) in faults:
                answered = faults.get((seat, moment)) == "illegal"
                if move not in (referee.after_illegal(seat) if answered else [referee.default(seat)]):
                    return f"{stored.describe(moment)}: seat {seat} gave no legal reply, yet has {reply}"
            moves.append(move)
        referee.make(moves)
    return None


def opening_moments(game: Game, stored: Record, equipment: Equipment, deal: Deal) -> list[Moment]:
    """Those at which chance moved for the bots."""
    if OPENING.name not in stored.settings:
        return []
    return _begun(game, stored, game.state_to_repeat(stored, equipment, deal), deal)[0].opened


def _begun(game: Game, stored: Record, state: State, deal: Deal) -> tuple[Record, Referee[Any]]:
    record = game.new_record(stored.tournament, stored.settings, stored.game, stored.deal, stored.seats)
    record.stage = stored.stage
    return record, game.begin(state, record, deal, _Nobody(len(stored.seats)))


def _differences(path: str, found: Any, due: Any, whole: bool) -> Iterator[str]:
    """Each by its path in the exported game. Unless that is `whole`, what is due may be missing its end."""
    if isinstance(found, dict):
        for key in found:
            yield from _differences(f"{path}.{key}".lstrip("."), found[key], due[key], whole)
    elif isinstance(found, list) and found and isinstance(found[0], dict):
        for index, (one, other) in enumerate(zip(found, due, strict=False)):
            yield from _differences(f"{path}[{index}]", one, other, whole)
        if whole and len(found) != len(due):
            yield f"it has {len(found)} {path}, but the game is over after {len(due)}"
    elif found != due and (whole or due != []):
        yield f"the seed and the moves give {path} = {due}, not {found}"
