"""What a tournament may choose about its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arena.text import plural

# One table's choice: `players`, a value for each of the game's own settings, and `opening` if there is one.
Settings = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Setting:
    """A key of a roster's tournament. Its `values` are a range, or a list of numbers or of words."""

    name: str
    default: Any
    values: Sequence[Any]
    help: str = ""
    unit: str | None = None  # with one it reads "5 rounds", and without "hidden 3"
    other_names: tuple[str, ...] = ()  # what people may write for it

    def describe(self, value: Any) -> str:
        return plural(value, self.unit) if self.unit else f"{self.name} {value}"

    def read(self, typed: object) -> Any:
        """The value that a user means, or ValueError with the end of a sentence."""
        from arena.reading import values

        if not isinstance(self.values, range):
            named = {str(value).lower(): value for value in self.values}
            return named[values.choice(*named)(str(typed).lower())]
        number = values.whole(*sorted((self.values[0], self.values[-1])))(typed)
        if number not in self.values:
            raise ValueError(f"goes from {self.values[0]} in steps of {self.values.step}, so not {number}.")
        return number


@dataclass(frozen=True, slots=True)
class Variant(Setting):
    """A range of which a tournament may list several values. Each gets its own deals and standings."""

    meaning: str = ""  # completes "win share by ..."


OPENING = Setting("opening", 0, range(1001), "Random moves that begin each deal.", unit="opening move")
