"""The random moves that begin a deal. Stored results depend on them, so they never change."""

from collections.abc import Iterator

from arena.model.luck import Deal
from arena.model.settings import OPENING, Settings
from arena.model.state import State


def opening_moves(state: State, settings: Settings, deal: Deal) -> Iterator[dict[int, str]]:
    """Turn by turn. The caller applies each before it takes the next."""
    if not (turns := settings.get(OPENING.name)):
        return
    dice = deal.dice("opening")
    for _ in range(turns):
        if not (legal := {seat: state.legal_moves(seat) for seat in state.to_move()}):
            return
        # Of all Random's methods, only random() is promised to give the same numbers in every Python.
        yield {seat: moves[int(dice.random() * len(moves))] for seat, moves in legal.items()}
