"""The child process that builds superleaves, so that its parent never holds them in memory.

    python -m arena.games.auction.engine.solver.build FILE STAKES < WORDS

It prints one line for each slack that it has solved.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.leaves import PRICES, RACK_SIZE, SLACKS, STEPS_A_UNIT, codes
from arena.games.auction.engine.solver.racks import Racks, number_racks
from arena.games.auction.engine.solver.solve import Solver
from arena.games.auction.engine.table_file import HEADER, Stakes

_USUAL_SEVEN = 64  # what seven tiles at random would score as a word, by the usual rules
_MOST_UNITS = 255  # that a value's 16 bits hold


def write_leaves(path: Path, words: Iterable[str], stakes: Stakes) -> Iterator[None]:
    """Yields after each slack, for a progress bar."""
    scores = {
        letters: sum(stakes.values[code] for code in codes(letters))
        + stakes.bonus * (len(letters) == RACK_SIZE)
        for letters in {"".join(sorted(word)) for word in words if word.isascii() and word.isalpha()}
    }
    racks = number_racks(scores, stakes.bag)
    seven = stakes.bonus + RACK_SIZE * np.average(stakes.values, weights=stakes.bag)
    unit = max(1, round(seven / _USUAL_SEVEN), ceil(int(racks.scores.max()) / _MOST_UNITS))
    table = np.empty((racks.starts[-1], len(SLACKS), len(PRICES)), np.uint16)
    solver = Solver(racks, unit)
    for slack in solver.slacks():
        if slack in SLACKS:
            table[:, SLACKS.index(slack)] = np.rint(solver.values * STEPS_A_UNIT).astype(np.uint16).T
        yield
    least = _least_seven(scores)
    with path.open("wb") as file:
        file.write(HEADER.pack(*racks.starts, least, unit, *stakes.bag, *solver.appeal))
        for array in (
            racks.after.T,
            racks.spelling,
            table,
            racks.scores.T,
            _seven_chances(racks, least) ** 0.25,
        ):
            file.write(np.ascontiguousarray(array).data)


def _seven_chances(racks: Racks, least_seven: int) -> NDArray[np.float32]:
    chances = np.zeros(racks.starts[-1], np.float32)
    for size in reversed(range(RACK_SIZE)):
        own = slice(*racks.starts[size : size + 2])
        grown = racks.scores >= least_seven if size == RACK_SIZE - 1 else chances[racks.after[:, own]]
        chances[own] = (racks.left[:, own] * grown).sum(axis=0) / racks.left[:, own].sum(axis=0).clip(1)
    return chances


def _least_seven(scores: dict[str, int]) -> int:
    least = max((score for word, score in scores.items() if len(word) < RACK_SIZE), default=0) + 1
    return least if all(score >= least for word, score in scores.items() if len(word) == RACK_SIZE) else 0


if __name__ == "__main__":
    for _ in write_leaves(
        Path(sys.argv[1]), sys.stdin.buffer.read().decode().split(), Stakes(*json.loads(sys.argv[2]))
    ):
        print(flush=True)
