"""The built-in `random`: the floor that any strategy should clear."""

from arena.players.player import Player, State

HIGHEST_BID = 10


class RandomBidder(Player):
    def bid(self, state: State, letter: str) -> int:
        # Of all Random's methods, only random() is promised to give the same numbers in every Python.
        return int(state.dice.random() * (HIGHEST_BID + 1))


def create() -> Player:
    return RandomBidder()
