"""Superleaves: the value of every leave of one to six tiles."""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.model import Model
from arena.games.crossword.tiles import BLANK, RACK_SIZE, tile_counts, without

SIZES = range(1, RACK_SIZE)


class Leaves:
    def __init__(self, core: Core, values: Any, *, listed: bool = False) -> None:
        self.core = core
        self.values = values  # by rank, in units
        self._listed = listed  # in a user's file, where what is not listed is worth 0

    @classmethod
    def mapped(cls, core: Core, path: Path, *, listed: bool = False) -> "Leaves":
        return cls(core, leave_values(core).from_buffer(files.mapped(path)), listed=listed)

    def units(self, leave: str) -> int:
        """A whole rack, which only a pass keeps, counts as its worst six tiles."""
        if len(leave) < RACK_SIZE:
            return int(self.values[self.core.rank_of(leave)])
        return 0 if self._listed else min(self.units(without(leave, tile)) for tile in leave)

    def value(self, leave: str) -> float:
        return self.units(leave) / UNIT

    def by_size(self) -> Iterator[list[tuple[str, float]]]:
        """For each size, the leaves that the bag can make, with their values."""
        racks, counts = self.core.racks, tile_counts(self.core.rules)
        values, leaves = self.values[:], [("", 1, 0)]  # each with its highest tile and its rank
        for size in SIZES:
            row = (size - 1) * self.core.widths.KINDS
            steps = [(number, tile, racks.RANK_STEP[row + number]) for number, tile in enumerate(racks.ORDER)]
            leaves = [
                (tile + leave if tile == BLANK else leave + tile, number, rank + step)
                for leave, highest, rank in leaves
                for number, tile, step in steps[highest:]
                if leave.count(tile) < counts[tile]
            ]
            yield [(leave, values[rank] / UNIT) for leave, _, rank in leaves]


def leave_values(core: Core) -> Any:
    return ctypes.c_int32 * core.racks.LEAVES


def expanded(core: Core, model: Model, tables: Tables) -> Leaves:
    """The model's leaves for one word list, whose sevens and eights it knows."""
    learning = core.learning
    weights = (ctypes.c_int64 * learning.FEATURES)(*(round(weight * UNIT) for weight in model.weights))
    values = (ctypes.c_int32 * core.racks.RACKS)()
    learning.expand(learning.Features(), tables, weights, values, 0, 0)
    learning.subtract_first(values)
    return Leaves(core, leave_values(core).from_buffer_copy(values))
