"""Runs all the simulation's compiled code once, which loads it, or on first use compiles it.

As a program it prints one line for each step, for a progress bar.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Observer
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.engine.table_file import map_leaves
from arena.games.auction.rules import STARTING_POINTS, Rules


def warm_up(leaves: Leaves) -> Iterator[None]:
    observer = Observer(leaves, Rules(players=2, hidden=1, rounds=1), seat=0)
    rivals = Rivals(leaves, 2, seed=0)
    observer.start_round("E", [STARTING_POINTS] * 2)
    yield
    rivals.observe(observer.see("S", [1, 2], winner=1, price=1))
    yield
    simulation = Simulation(leaves, observer.position("T"), rivals)
    simulation.new_dealer().deal(1)
    yield
    simulation.run(1)
    yield


if __name__ == "__main__":
    for _ in warm_up(map_leaves(Path(sys.argv[1]))):
        print(flush=True)
