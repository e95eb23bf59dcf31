"""Sixteen numbers of 32 or 64 bits, worked on at once. The compiler makes vector instructions of these."""

import operator
from collections.abc import Callable
from ctypes import c_int64
from dataclasses import dataclass

from arena.engines.native import Array

WIDTH = 16


@dataclass(frozen=True, eq=False)
class Lanes:
    """A number, or narrower lanes, may stand on the right. A comparison gives a bit for each lane."""

    numbers: list[int]

    def _each(self, operation: Callable[[int, int], int], other: "Lanes | int") -> list[int]:
        return list(
            map(operation, self.numbers, other.numbers if isinstance(other, Lanes) else [other] * WIDTH)
        )

    def __add__(self, other: "Lanes | int") -> "Lanes":
        return Lanes(self._each(operator.add, other))

    def __sub__(self, other: "Lanes | int") -> "Lanes":
        return Lanes(self._each(operator.sub, other))

    def __mul__(self, other: "Lanes | int") -> "Lanes":
        return Lanes(self._each(operator.mul, other))

    def __and__(self, other: "Lanes | int") -> "Lanes":
        return Lanes(self._each(operator.and_, other))

    def __lshift__(self, other: "Lanes | int") -> "Lanes":
        """Bits beyond 64 are lost."""
        return Lanes([c_int64(number).value for number in self._each(operator.lshift, other)])

    def __rshift__(self, other: "Lanes | int") -> "Lanes":
        return Lanes(self._each(operator.rshift, other))

    def __ge__(self, other: "Lanes | int") -> int:
        return sum(is_so << lane for lane, is_so in enumerate(self._each(operator.ge, other)))


def lanes(array: Array[int], start: int) -> Lanes:
    """Bytes are read without a sign."""
    return Lanes([array[start + lane] for lane in range(WIDTH)])


def store(numbers: Lanes, array: Array[int], start: int) -> None:
    for lane, number in enumerate(numbers.numbers):
        array[start + lane] = number


def higher(numbers: Lanes, other: Lanes | int) -> Lanes:
    return Lanes(numbers._each(max, other))


def where(numbers: Lanes, chosen: int, other: Lanes | int) -> Lanes:
    """The lanes that have a bit in `chosen`, and `other` in the rest."""
    rest = numbers._each(lambda _, number: number, other)
    return Lanes([(numbers.numbers if chosen >> lane & 1 else rest)[lane] for lane in range(WIDTH)])


def largest(numbers: Lanes, chosen: int, least: int) -> int:
    """Of `least`, and of the lanes that have a bit in `chosen`."""
    return max([least, *(number for lane, number in enumerate(numbers.numbers) if chosen >> lane & 1)])
