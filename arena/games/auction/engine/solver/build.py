"""The child process that builds superleaves, so that its parent never holds them in memory.

    python -m arena.games.auction.engine.solver.build FILE < WORDS

It prints one line for each slack that it has solved.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from arena.games.auction.engine.leaves import FULL_BAG, PRICES, SLACKS, UNITS_A_POINT
from arena.games.auction.engine.solver.racks import number_racks
from arena.games.auction.engine.solver.solve import Solver
from arena.games.auction.engine.table_file import HEADER


def write_leaves(path: Path, words: Iterable[str], bag: Sequence[int] = FULL_BAG) -> Iterator[None]:
    """Yields after each slack, for a progress bar."""
    racks = number_racks(words, bag)
    table = np.empty((racks.starts[-1], len(SLACKS), len(PRICES)), np.uint16)
    solver = Solver(racks)
    for slack in solver.slacks():
        if slack in SLACKS:
            table[:, SLACKS.index(slack)] = np.rint(solver.values * UNITS_A_POINT).astype(np.uint16).T
        yield
    with path.open("wb") as file:
        file.write(HEADER.pack(*racks.starts, *bag, *solver.appeal))
        for array in (racks.after.T, racks.spelling, table, racks.scores.T):
            file.write(np.ascontiguousarray(array).data)


if __name__ == "__main__":
    for _ in write_leaves(Path(sys.argv[1]), sys.stdin.read().split()):
        print(flush=True)
