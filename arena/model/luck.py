"""Every random choice, as a hash of the tournament seed.

Stored results depend on these definitions, so they never change: test vectors pin them, and
docs/organisers/running.md states them. Each purpose has its own one-way stream, so what a bot sees of one
(its letters, its own seed) tells it nothing of the seed or of another stream.
"""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")


def random_seed() -> int:
    return secrets.randbits(128)


def seed_hash(seed: int) -> str:
    """What an organiser publishes before play, to prove later that the seed was not swapped."""
    return hashlib.sha256(str(seed).encode()).hexdigest()


def stream(seed: int, purpose: str, place: str, count: int) -> tuple[int, ...]:
    """The first `count` 64-bit numbers of one stream."""
    digest = hashlib.shake_256(f"seven-letter-word/1\n{seed}\n{purpose}\n{place}".encode()).digest(8 * count)
    return struct.unpack(f">{count}Q", digest)


def pick(items: Sequence[T], numbers: Sequence[int]) -> list[T]:
    """Draw one item for each number, without replacement. The modulo's bias is below 2^-50."""
    left = list(items)
    return [left.pop(number % len(left)) for number in numbers]


def table_place(tournament: str, variant: int | None) -> str:
    return tournament if variant is None else f"{tournament}\n{variant}"


@dataclass(frozen=True, slots=True)
class Deal:
    """The luck of one game: the same for every rotation of the players."""

    seed: int
    tournament: str
    variant: int | None  # the table's value of the setting that may vary, in a game that has one
    number: int

    def stream(self, purpose: str, part: int, count: int) -> tuple[int, ...]:
        """The purposes `seating`, `bots`, `field` and `opening` are the arena's, and a game has others."""
        place = f"{table_place(self.tournament, self.variant)}\n{self.number}\n{part}"
        return stream(self.seed, purpose, place, count)

    def dice(self, purpose: str) -> Random:
        return Random(struct.pack(">4Q", *self.stream(purpose, 0, 4)))

    def seating(self, bots: Sequence[T]) -> list[T]:
        return pick(bots, self.stream("seating", 0, len(bots)))

    def bot_seeds(self, rotation: int, players: int) -> list[int]:
        return [number >> 33 for number in self.stream("bots", rotation, players)]
