"""What one bot may use."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from arena.game import Game


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds and memory is in bytes."""

    move_time: float = 1.0
    startup_time: float = 10.0
    time_bank: float = 0.0
    memory: int = 1 << 30
    cores: int | None = None
    own_clocks: tuple[tuple[str, float], ...] = ()  # those of the game's own that the roster sets

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """The reverse of `by_key`."""
        own_clocks = tuple((key, value) for key, value in keys.items() if key not in LIMIT_KEYS)
        return cls(**{key: keys[key] for key in LIMIT_KEYS if key in keys}, own_clocks=own_clocks)

    def time_for(self, clock: str) -> float:
        return dict(self.own_clocks).get(clock, self.move_time)

    def by_key(self, game: Game) -> dict[str, Any]:
        """As a roster names them."""
        clocks = {clock: self.time_for(clock) for clock in game.clocks}
        return clocks | {key: getattr(self, key) for key in LIMIT_KEYS}


LIMIT_KEYS = tuple(limit.name for limit in fields(Limits) if limit.name != "own_clocks")
