"""What a tournament may choose about its game."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.text import plural

# One table's choice: `players`, and a value for each of the game's own settings.
Settings = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Setting:
    """A whole number: a key of a roster's tournament, and a flag of `play` and `compare`."""

    name: str
    default: int
    low: int
    high: int
    help: str
    unit: str | None = None  # with one it reads "5 rounds", and without "hidden 3"
    other_names: tuple[str, ...] = ()  # what people may write for it

    def describe(self, value: int) -> str:
        return plural(value, self.unit) if self.unit else f"{self.name} {value}"


@dataclass(frozen=True, slots=True)
class Variant(Setting):
    """A setting for which a tournament may list several values. Each gets its own deals and standings."""

    meaning: str = ""  # completes "win share by ..."
