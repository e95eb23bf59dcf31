"""The superleaves: what a rack will score by the end of the round, less what its other letters will cost.

A value depends on the rack, on its *slack* (the auctions that others will still win) and on the level of
prices. The table holds a grid of both, and a look-up interpolates.

The functions of numbers run both as plain Python, so that the kibitzer starts at once, and compiled inside
the simulator and the champion. Letters are numbers there, from 0 for A.

The engine's constants suit the usual rules. Where words score far more, each counts in a `unit` of several
points.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from arena.games.words.tiles import COUNTS, LETTERS

RACK_SIZE = 7  # the referee's module would slow the kibitzer's start
ALPHABET = len(LETTERS)
FULL_BAG = tuple(COUNTS.values())  # the usual one
MOST_TILES = 250  # in any
LETTER_BITS = 5
LETTER_MASK = (1 << LETTER_BITS) - 1

SLACKS = (0, 1, 2, 3, 5, 7, 10, 15, 23, 36, 57, 91)
PRICES = (0.5, 4.0, 9.0, 16.0, 26.0, 45.0)
PRICE_COUNT = len(PRICES)
CELLS = len(SLACKS) * PRICE_COUNT
STEPS_A_UNIT = 256

# A point between four cells of the grid: the first cell, and the weight of each.
Blend = tuple[int, float, float, float, float]


class Leaves(NamedTuple):
    """Flat arrays. A full rack is numbered `first_full` plus its score, which is all that matters of it."""

    values: Annotated[Sequence[int], "u2", ...]  # [rack, slack, price], in STEPS_A_UNIT
    after: Annotated[Sequence[int], "i4", ...]  # [rack of up to five, letter]: the rack with that letter
    scores: Annotated[Sequence[int], "u2", ...]  # [rack of six, letter]: the best word's score with it
    spelling: Annotated[Sequence[int], "i4", ...]  # [rack]: its letters plus 1, the first lowest
    sevens: Annotated[Sequence[float], "f4", ...]  # [rack]: see `seven_root`
    starts: Annotated[Sequence[int], "i8", ...]  # [size]: the first rack of that size
    bag: Annotated[Sequence[int], "i8", ...]  # [letter]: its tiles in a full bag
    appeal: Annotated[Sequence[float], "f8", ...]  # [letter]: its usual price, as a multiple of the level
    slack_places: Annotated[Sequence[float], "f8", ...]  # [slack]: its place on the grid
    first_six: int
    first_full: int
    least_seven: int  # the score from which a word has seven letters, or 0 if a shorter one can score more
    unit: int
    point: float  # what a point of a word's score counts as


def in_units(leaves: Leaves) -> Leaves:
    """The same table, for code that counts in units where it says points."""
    return leaves._replace(unit=1, point=1 / leaves.unit)


def whole_units(points: int, unit: int) -> int:
    return (points + unit - 1) // unit


def codes(letters: str) -> list[int]:
    return [ord(letter) - ord("A") for letter in letters]


def rack_number(leaves: Leaves, letters: str) -> int:
    """The letters must fit in one bag."""
    rack = 0
    for letter in codes(letters):
        rack = grow(leaves, rack, letter)
    return rack


def spell(leaves: Leaves, rack: int) -> str:
    """The letters of a rack of up to six."""
    packed = int(leaves.spelling[rack])
    shifts = range(0, packed.bit_length(), LETTER_BITS)
    return "".join(LETTERS[(packed >> shift & LETTER_MASK) - 1] for shift in shifts)


def grid_place(grid: Sequence[float], value: float) -> float:
    """As a cell's number plus the part of the way to the next. It stays below the last number."""
    cell = 0
    while cell < len(grid) - 2 and grid[cell + 1] <= value:
        cell += 1
    part = (value - grid[cell]) / (grid[cell + 1] - grid[cell])
    return cell + min(max(part, 0.0), 1 - 1e-9)


def price_place(leaves: Leaves, price: float) -> float:
    return grid_place(PRICES, price / leaves.unit)


def grow(leaves: Leaves, rack: int, letter: int) -> int:
    if rack < leaves.first_six:
        return leaves.after[rack * ALPHABET + letter]
    return leaves.first_full + leaves.scores[(rack - leaves.first_six) * ALPHABET + letter]


def is_seven(leaves: Leaves, rack: int) -> bool:
    return rack >= leaves.first_full + leaves.least_seven


def seven_root(leaves: Leaves, rack: int) -> float:
    """Of the chance of a seven, if the rack is filled at random. A fourth root keeps small ones apart."""
    return 1.0 * is_seven(leaves, rack) if rack >= leaves.first_full else leaves.sevens[rack]


def blend(leaves: Leaves, slack: int, place: float) -> Blend:
    slack_place = leaves.slack_places[slack]
    row, column = int(slack_place), int(place)
    step = leaves.unit / STEPS_A_UNIT
    across, far = place - column, (slack_place - row) * step
    near = step - far
    return row * PRICE_COUNT + column, near * (1 - across), near * across, far * (1 - across), far * across


def blended_value(leaves: Leaves, rack: int, cells: Blend) -> float:
    if rack >= leaves.first_full:
        return (rack - leaves.first_full) * leaves.point
    at, near_cheap, near_dear, far_cheap, far_dear = cells
    at += rack * CELLS
    far = at + PRICE_COUNT
    values = leaves.values
    return (
        values[at] * near_cheap
        + values[at + 1] * near_dear
        + values[far] * far_cheap
        + values[far + 1] * far_dear
    )


def table_value(leaves: Leaves, rack: int, slack: int, place: float) -> float:
    """The rack's value if every other tile of the bag could still come."""
    return blended_value(leaves, rack, blend(leaves, slack, place))
