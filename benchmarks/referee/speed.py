import os
import subprocess
import time
from statistics import median

import trio

from arena.process.clock import usable_cores
from benchmarks.referee import plain_trio
from benchmarks.referee.runs import ARENA, held_to, table

GAMES = {2: 18_000, 8: 1600, 14: 560}  # each is about three million bids


def against_the_floor(bench):
    """Time a bid, on one core"""
    rows = []
    for players, games in GAMES.items():
        # The floor is measured on both sides of the run, as a machine's speed drifts.
        floors = [_floor(bench, players) for _ in range(3)]
        run = bench.run([bench.trivial(players)], {"games": games})
        floors += [_floor(bench, players) for _ in range(3)]
        played, bids = run.count()
        floor, usual, whole = median(floors), _plain_trio(bench, players), run.seconds / bids
        costs = [f"{seconds * 1e6:.1f} µs" for seconds in (floor, usual, whole)]
        rows.append(
            [players, *costs, f"{whole / floor:.2f}×", f"{whole / usual:.2f}×", f"{played / run.seconds:.0f}"]
        )
    return table(
        ["players", "floor", "plain trio", "arena run", "over floor", "over plain trio", "games/s"], rows
    )


def _floor(bench, players):
    """The quicker of two ways to schedule the bots."""
    auctions = 100_000 // players
    command = [bench.floor, bench.trivial_bot, str(players), str(auctions)]
    times = [subprocess.check_output([*command, way], preexec_fn=held_to(1)) for way in ("plain", "batch")]
    return min(map(float, times)) / (auctions * players)


def _plain_trio(bench, players):
    auctions, cores = 40_000 // players, usable_cores()
    held_to(1)()
    try:
        return trio.run(plain_trio.seconds_for, bench.trivial_bot, players, auctions) / (auctions * players)
    finally:
        os.sched_setaffinity(0, cores)


def help_time(bench):
    """arena --help"""
    times = []
    for _ in range(9):
        started = time.perf_counter()
        subprocess.run([*ARENA, "--help"], stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - started)
    return f"{median(times):.2f} s, the median of 9"
