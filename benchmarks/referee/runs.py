"""Whole `arena run`s, timed and watched from outside."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import yaml
from tabulate import tabulate

from arena.process.clock import usable_cores
from arena.process.keeper.family import read_proc, threads_by_process
from arena.store.reader import Results

HERE = Path(__file__).parent
ARENA = [sys.executable, "-m", "arena"]


@dataclass
class Run:
    out: Path
    seconds: float = 0.0
    memory: int = 0  # the peak of the largest of the arena's own processes, in MB
    processes: int = 0  # the most at once, the arena's and the sandbox's included
    open_files: int = 0  # the most that one of the arena's processes had

    def count(self):
        """Games, and the bids that were asked for."""
        with Results(self.out) as results:
            auctions = (a for game in results.games() for played in game.rounds for a in played.auctions)
            return sum(results.played), sum(len(auction.bidders) for auction in auctions)


class Bench:
    def __init__(self, folder, other_arena=None, processor_time=False):
        self.folder = folder
        self.arenas = {"this": ARENA} | ({"other": other_arena} if other_arena else {})
        self._counts = folder / "counts.csv"
        self._counter = ["perf", "stat", "-x,", "-e", "task-clock", "-o", self._counts] * processor_time
        self._numbers = count()
        self.trivial_bot, self.floor = self.compile("trivial_bot"), self.compile("floor")

    def compile(self, name):
        subprocess.run(["cc", "-O2", "-o", self.folder / name, HERE / f"{name}.c"], check=True)
        return self.folder / name

    def seconds(self, command):
        """What a command that prints its own wall time takes on one core."""
        printed = subprocess.check_output([*self._counter, *command], preexec_fn=held_to(1))
        return self._counted() or float(printed)

    def _counted(self):
        return self._counter and float(self._counts.read_text().splitlines()[-1].split(",")[0]) / 1000

    def trivial(self, copies, *arguments, name="trivial"):
        return {"name": name, "run": ["./trivial_bot", *map(str, arguments)], "copies": copies}

    def start(self, bots, tournament, *, cores, jobs, arena=ARENA, **settings):
        out = self.folder / f"out-{next(self._numbers)}"
        roster = {"seed": 1, "sandbox": "required", "bots": bots, "tournaments": [tournament], **settings}
        (self.folder / "arena.yml").write_text(yaml.safe_dump(roster))
        command = [*self._counter, *arena, "run", "--out", out, "--jobs", str(jobs)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return Run(out), subprocess.Popen(command, cwd=self.folder, preexec_fn=held_to(cores), **quiet)

    def run(self, bots, tournament, *, cores=1, jobs=1, watch=False, **settings):
        started = time.perf_counter()
        run, process = self.start(bots, tournament, cores=cores, jobs=jobs, **settings)
        while watch and process.poll() is None:
            _look(run, process.pid)
            time.sleep(0.05)
        said = process.communicate()[1]
        run.seconds = self._counted() or time.perf_counter() - started
        if process.returncode:
            sys.exit(said)
        return run


def held_to(cores):
    return lambda: os.sched_setaffinity(0, usable_cores()[-cores:])


def table(header, rows):
    return tabulate(rows, header, tablefmt="github", disable_numparse=True)


def _look(run, root):
    family = threads_by_process(root)
    run.processes = max(run.processes, len(family))
    for pid in family:
        command = read_proc(f"{pid}/cmdline")
        if pid == root or b"arena.run" in command or b"arena.process" in command:
            with suppress(OSError, IndexError):
                peak = int(read_proc(f"{pid}/status").split(b"VmHWM:")[1].split()[0])
                run.memory = max(run.memory, peak >> 10)
                run.open_files = max(run.open_files, len(list(Path(f"/proc/{pid}/fd").iterdir())))
