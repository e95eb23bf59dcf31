"""The settings of one game, and their bounds."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.games.auction.tiles import RACK_SIZE

MIN_PLAYERS = 2
MAX_PLAYERS = 14
MAX_ROUNDS = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    players: int
    hidden: int
    rounds: int

    def __post_init__(self) -> None:
        if not (
            MIN_PLAYERS <= self.players <= MAX_PLAYERS
            and 0 <= self.hidden <= RACK_SIZE
            and 1 <= self.rounds <= MAX_ROUNDS
        ):
            raise ValueError(f"no such game: {self}")

    @classmethod
    def of(cls, settings: Mapping[str, int]) -> "Rules":
        return cls(settings["players"], settings["hidden"], settings["rounds"])

    @property
    def auctions(self) -> int:
        """How many auctions each round has."""
        return self.players * (RACK_SIZE - self.hidden)
