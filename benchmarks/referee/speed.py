import os
import subprocess
import time
from statistics import median
from unittest.mock import patch

import trio

from arena.process.clock import usable_cores
from arena.process.sandbox.choose import KINDS
from benchmarks.referee import plain_trio
from benchmarks.referee.runs import ARENA, held_to, table

GAMES = {2: 2400, 8: 200, 14: 70}  # each is 600,000 to 700,000 bids


def against_the_floor(bench):
    """Time a bid, on one core, with no concealed letters"""
    rows = []
    for players, games in GAMES.items():
        # The floor is measured on both sides of each run, as a machine's speed drifts.
        floors, costs = [_floor(bench, players)], {}
        for name, arena in bench.arenas.items():
            run = bench.run([bench.trivial(players)], {"games": games, "hidden": 0}, arena=arena)
            floors.append(_floor(bench, players))
            costs[name] = run.seconds / run.count()[1]
        floor = median(floors)
        costs["plain trio"] = _plain_trio(bench, players)
        times = [f"{cost * 1e6:.1f} µs, {cost / floor:.2f}×" for cost in costs.values()]
        rows.append([players, f"{floor * 1e6:.1f} µs", *times])
    return table(["players", "floor", *bench.arenas, "plain trio"], rows)


def start_time(bench):
    """Confining, starting and ending one bot, on one core"""
    rows = []
    for kind in KINDS:
        with patch.dict(os.environ, ARENA_SANDBOX=kind):
            rows.append([kind, *(f"{_start(bench, arena) * 1000:.1f} ms" for arena in bench.arenas.values())])
    return table(["sandbox", *bench.arenas], rows)


def _start(bench, arena):
    """The same games are played by fresh processes for each rotation, and then by one set of them."""
    games = {"games": 14, "rounds": 1, "hidden": [6, 7]}
    many, few = (
        bench.run([bench.trivial(14)], games | {"duplicate": duplicate}, arena=arena).seconds
        for duplicate in (True, False)
    )
    return (many - few) / (2 * 13 * 14)


def _floor(bench, players):
    """The quicker of two ways to schedule the bots."""
    auctions = 100_000 // players
    command = [bench.floor, bench.trivial_bot, str(players), str(auctions)]
    return min(bench.seconds([*command, way]) for way in ("plain", "batch")) / (auctions * players)


def _plain_trio(bench, players):
    auctions, cores = 20_000 // players, usable_cores()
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
