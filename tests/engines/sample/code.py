from ctypes import POINTER, c_int16, c_int64, c_uint8
from typing import Annotated, Any, NamedTuple

from arena.engines.native import (
    I16,
    U8,
    Array,
    Struct,
    constants,
    entry,
    highest_bit,
    loaded,
    lowest_bit,
    single,
    struct,
)
from arena.engines.native.lanes import higher, lanes, largest, where
from tests.engines.sample import step

SQUARES = constants(c_uint8, [number * number for number in range(16)])
STEPS = loaded("steps", c_int64, [step * number for number in range(16)])


@struct
class Cell(Struct):
    byte: U8
    short: I16
    fraction: float
    grid: Annotated[Any, "f4", 2, 3]
    elsewhere: Annotated[Array[int], POINTER(c_int16)]


class Weighted(NamedTuple):
    rows: Annotated[Any, "f8", ..., ...]
    offset: int


def total(numbers: Any) -> float:
    found = 0.0
    for number in numbers:
        found += number
    return found


@entry
def update(cell: Cell, number: int) -> int:
    cell.byte = cell.short = cell.elsewhere[1] = number
    cell.grid[1, 2] = 0.1
    cell.fraction = total(cell.grid[1]) + single(0.2)
    return cell.byte + cell.short


@entry
def dot(weighted: Weighted, weights: Annotated[Any, "u1", ...]) -> float:
    found = weighted.offset + total(weights[1:])
    for row in range(len(weighted.rows)):
        found += weights[row] * total(weighted.rows[row])
    return found


@entry
def bits_and_lanes(bits: int) -> int:
    doubled = where(higher(lanes(SQUARES, 0) << 1, 7), bits >> 1, lanes(SQUARES, 0) - 3) + 1
    return largest(doubled, bits, 0) + (doubled >= bits) + 100 * lowest_bit(bits) + highest_bit(bits)


@entry
def highest_step(chosen: int) -> int:
    return largest(lanes(STEPS, 0) + lanes(SQUARES, 0), chosen, 0)


@entry
def factorial(number: int) -> int:
    if number < 0:
        raise ValueError
    return number * factorial(number - 1) if number else 1
