"""Leaves as wolges, Macondo and MAGPIE keep them."""

from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.leaves import SIZES, Leaves, leave_values
from arena.games.words.graph_files import read_klv
from arena.reading.files import shown

SUFFIXES = (".klv2", ".klv")


def read_klv_leaves(core: Core, path: Path) -> Leaves:
    values = leave_values(core)()
    for leave, value in read_klv(path, core.rules.tiles).items():
        if len(leave) > SIZES[-1]:
            raise ArenaError(f"{shown(path)} is for larger racks: a leave has at most {SIZES[-1]} tiles")
        values[core.rank_of(leave)] = round(value * UNIT)
    return Leaves(core, values, listed=True)
