"""The parameters that `arena tune` varies, as `--param level=0..9` gives them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from arena.errors import ArenaError
from arena.packaging.fields import param_name
from arena.reading.suggest import quoted

MAX_RANGES = 20
_DIGITS = 4
_NUMBER = r"[-+]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})(?:[eE][-+]?\d{1,2})?"
_RANGE = re.compile(rf"([^=]+)=\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*")

Values = dict[str, int | float]


@dataclass(frozen=True, slots=True)
class Range:
    name: str  # as typed
    low: float
    high: float
    whole: bool

    def rounded(self, value: float) -> int | float:
        """To a ten-thousandth of the range or so, which a person can copy."""
        if self.whole:
            return int(value)
        places = _DIGITS - 1 - int(f"{self.high - self.low:e}".partition("e")[2])
        return min(max(round(value, places), self.low), self.high)


def read_ranges(typed: Sequence[str]) -> list[Range]:
    if len(typed) > MAX_RANGES:
        raise ArenaError(f"--param can be given at most {MAX_RANGES} times")
    ranges: dict[str, Range] = {}
    for text in typed:
        place, match = f"--param {quoted(text)}", _RANGE.fullmatch(text)
        if not match:
            raise ArenaError(f"{place}: write a name and a range, as in level=0..9 or greed=0.5..2.0")
        name, low, high = match[1].strip(), float(match[2]), float(match[3])
        try:
            key = param_name(name)
        except ValueError as error:
            raise ArenaError(f"{place} {error}") from None
        if key in ranges:
            raise ArenaError(f"{place}: that parameter has a range already")
        if low >= high:
            raise ArenaError(f"{place}: the first number must be below the second")
        ranges[key] = Range(name, low, high, whole=not re.search("[.eE]", match[2] + match[3]))
    return list(ranges.values())
