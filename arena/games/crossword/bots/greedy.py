"""The built-in `greedy`: the highest score, with no thought for the next turn."""

from arena.games.crossword.tiles import RACK_SIZE
from arena.players.crossword import Play, Player, State


def without_a_play(state: State) -> str:
    return f"exchange {state.rack}" if state.bag >= RACK_SIZE else "pass"


class Greedy(Player):
    def move(self, state: State) -> Play | str:
        return state.board.best_play(state.rack) or without_a_play(state)


def create() -> Player:
    return Greedy()
