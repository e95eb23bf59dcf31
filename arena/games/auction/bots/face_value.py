"""The built-in `face-value`: a letter is worth what is printed on it."""

from arena.players.player import Player, State


class FaceValue(Player):
    def bid(self, state: State, letter: str) -> int:
        return state.values[letter]


def create() -> Player:
    return FaceValue()
