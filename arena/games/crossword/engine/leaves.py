"""Superleaves: the value of every leave of one to six tiles."""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import rack_code
from arena.games.crossword.engine.core.learning import FEATURES, Features, expand, subtract_first
from arena.games.crossword.engine.core.racks import ORDER, RACKS, RANK_STEP, UNIT, rank_of
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.model import Model
from arena.games.crossword.tiles import BLANK, COUNTS, RACK_SIZE, without

SIZES = range(1, RACK_SIZE)


class Leaves:
    def __init__(self, values: Any, *, listed: bool = False) -> None:
        self.values = values  # by rank, in units
        self._listed = listed  # in a user's file, where what is not listed is worth 0

    @classmethod
    def mapped(cls, path: Path, *, listed: bool = False) -> "Leaves":
        return cls(files.LeaveValues.from_buffer(files.mapped(path)), listed=listed)

    def units(self, leave: str) -> int:
        """A whole rack, which only a pass keeps, counts as its worst six tiles."""
        if len(leave) < RACK_SIZE:
            return int(self.values[rank_of(rack_code(leave))])
        return 0 if self._listed else min(self.units(without(leave, tile)) for tile in leave)

    def value(self, leave: str) -> float:
        return self.units(leave) / UNIT

    def by_size(self) -> Iterator[list[tuple[str, float]]]:
        """For each size, the leaves that the bag can make, with their values."""
        values, leaves = self.values[:], [("", 1, 0)]  # each with its highest tile and its rank
        for size in SIZES:
            steps = [
                (number, ORDER[number], RANK_STEP[(size - 1) * 32 + number]) for number in range(len(ORDER))
            ]
            leaves = [
                (tile + leave if tile == BLANK else leave + tile, number, rank + step)
                for leave, highest, rank in leaves
                for number, tile, step in steps[highest:]
                if number > highest or leave.count(tile) < COUNTS[tile]
            ]
            yield [(leave, values[rank] / UNIT) for leave, _, rank in leaves]


def expanded(model: Model, tables: Tables) -> Leaves:
    """The model's leaves for one word list, whose sevens and eights it knows."""
    weights = (ctypes.c_int64 * FEATURES)(*(round(weight * UNIT) for weight in model.weights))
    values = (ctypes.c_int32 * RACKS)()
    expand(Features(), tables, weights, values, 0, 0)
    subtract_first(values)
    return Leaves(files.LeaveValues.from_buffer_copy(values))
