"""Runs all the champion's compiled code once, which loads it, or on first use compiles it.

As a program it prints one line for each step, for a progress bar.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.table_file import map_leaves
from arena.games.auction.rules import STARTING_POINTS


def warm_up(thinker: Thinker) -> Iterator[None]:
    thinker.start_round(0, 1, "E", [STARTING_POINTS] * 2)
    yield
    thinker.bid("S")
    yield
    thinker.see("S", [1, 2], winner=1, price=1)
    yield


if __name__ == "__main__":
    for _ in warm_up(Thinker(map_leaves(Path(sys.argv[1])))):
        print(flush=True)
