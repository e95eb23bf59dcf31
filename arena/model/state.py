"""A game's rules, as one position that moves can be applied to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Self

PLAIN_FEATURES = 1024
PLAIN_ACTIONS = 1024


class State(ABC):
    """Made as `State(players, settings, dice)`, where `dice` is the game's only source of luck.

    Seats count from 0. Only `apply` changes anything.
    """

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats that move now, at once. None do when the game is over."""

    @abstractmethod
    def observation(self, seat: int) -> str:
        """One line: all that this seat may know."""

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[str]:
        """Of a seat that is to move, as a bot would answer them. A fault counts as the first."""

    @abstractmethod
    def apply(self, moves: Mapping[int, str]) -> None:
        """Make a legal move for every seat that is to move."""

    @abstractmethod
    def scores(self) -> Sequence[int]:
        """By seat, once the game is over. The highest wins."""

    def clone(self) -> Self:
        """A state that goes on alike, and apart from this one."""
        return deepcopy(self)

    def picture(self, seat: int) -> str:
        """The observation for a person and for a replay. It may have several lines."""
        return self.observation(seat)

    def features(self, seat: int) -> Sequence[float]:
        """The observation for a learner: always as many numbers. By default, its bytes and then zeros."""
        text = self.observation(seat).encode()
        if len(text) > PLAIN_FEATURES:
            raise ValueError(f"an observation has over {PLAIN_FEATURES} bytes, so the game needs `features`")
        return list(text.ljust(PLAIN_FEATURES, b"\0"))

    def actions(self, seat: int) -> Sequence[str | None]:
        """The move that each of a learner's actions makes now, or None: always as many."""
        moves = list(self.legal_moves(seat))[:PLAIN_ACTIONS]
        return [*moves, *[None] * (PLAIN_ACTIONS - len(moves))]

    def casual_move(self, seat: int, dice: Random) -> str:
        """A quick and legal one, for the rivals in a check."""
        return dice.choice(self.legal_moves(seat))
