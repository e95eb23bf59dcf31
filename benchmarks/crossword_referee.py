"""What the crossword game costs the arena. Usage: python -m benchmarks.crossword_referee [GAMES]

Needs Linux and a C compiler. The arena's cost is the processor time of its own processes, without the bots'.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from string import ascii_uppercase

import yaml
from tabulate import tabulate

from arena.games.crossword.search import library_state
from arena.paths import DATABASE
from arena.players import crossword as library
from arena.process.keeper.family import read_proc, threads_by_process
from arena.store.reader import Results

TRIVIAL = [{"name": "trivial", "run": "./trivial", "copies": 2}]
REAL = ["greedy", "random"]


@dataclass
class Run:
    out: Path
    games: int
    seconds: float = 0.0
    memory: int = 0  # the peak of the largest of the arena's processes, in MB
    ticks: dict[int, int] = field(default_factory=dict)  # by process

    @property
    def processor(self):
        return sum(self.ticks.values()) / os.sysconf("SC_CLK_TCK")

    @property
    def size(self):
        return (self.out / DATABASE).stat().st_size

    def turns(self):
        with Results(self.out) as results:
            counts = [(len(game.turns), len(game.faults)) for game in results.games()]
        assert len(counts) == self.games and not any(faults for _, faults in counts)
        return sum(turns for turns, _ in counts)

    def look(self, root):
        for pid in threads_by_process(root):
            with suppress(IndexError):
                if pid == root or b"arena.run.worker" in read_proc(f"{pid}/cmdline"):
                    peak = int(read_proc(f"{pid}/status").split(b"VmHWM:")[1].split()[0])
                    self.memory = max(self.memory, peak >> 10)
                    times = read_proc(f"{pid}/stat").rpartition(b")")[2].split()
                    self.ticks[pid] = int(times[11]) + int(times[12])


def run(folder, bots, wordlist, games):
    result = Run(Path(tempfile.mkdtemp(dir=folder), "out"), games)
    roster = {"game": "crossword", "seed": 1, "wordlist": wordlist, "tiles": "english", "bots": bots}
    (folder / "arena.yml").write_text(yaml.safe_dump(roster | {"tournaments": [{"games": games}]}))
    command = [sys.executable, "-m", "arena", "run", "--out", result.out, "--jobs", "1"]
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            result.look(process.pid)
            time.sleep(0.02)
        if process.returncode:
            sys.exit(process.stderr.read().decode())
    result.seconds = time.perf_counter() - started
    return result


def added(title, small, large):
    """What the larger run adds, so that start-up cancels."""
    turns, games = large.turns() - small.turns(), large.games - small.games
    cost, size = (large.processor - small.processor) / turns, (large.size - small.size) / games
    return [title, f"{turns / games:.1f}", f"{cost * 1e6:.0f} µs", f"{size:.0f}"]


def library_times(out):
    with Results(out) as results:
        state, records = library_state(results.equipment), list(results.games())[:20]
    started = time.process_time()
    library.Player().setup(state)
    rows = [["setup", f"{(time.process_time() - started) * 1e3:.0f} ms", ""]]
    positions = [
        (library.Board(state, record.board(number).rows), turn.rack)
        for record in records
        for number, turn in enumerate(record.turns)
    ]
    for search in (library.Board.plays, library.Board.best_play):
        times = []
        for position in positions:
            started = time.process_time()
            search(*position)
            times.append((time.process_time() - started) * 1e3)
        rows.append([search.__name__, f"{sum(times) / len(times):.1f} ms", f"{max(times):.0f} ms"])
    return rows


def show(header, rows):
    print(tabulate(rows, header, tablefmt="github", disable_numparse=True), end="\n\n", flush=True)


def main(folder, games):
    source = Path(__file__).with_name("crossword_bot.c")
    subprocess.run(["cc", "-O2", "-o", folder / "trivial", source], check=True)
    strings = ("".join(word) for size in (2, 3, 4) for word in product(ascii_uppercase, repeat=size))
    (folder / "all.txt").write_text("\n".join(strings))

    small, large = (run(folder, TRIVIAL, "all.txt", count) for count in (games // 10, games))
    few, more = (run(folder, REAL, "standard", count) for count in (2, games // 100 * 2))
    show(
        ["bots", "turns a game", "the arena's time a turn", "bytes a game"],
        [added("trivial", small, large), added("greedy and random", few, more)],
    )
    rows = [
        [f"{r.games:,}", f"{r.seconds:.1f} s", f"{r.processor:.1f} s", f"{r.memory} MB"]
        for r in (small, large)
    ]
    ratios = (getattr(large, name) / getattr(small, name) for name in ("seconds", "processor", "memory"))
    rows.append(["ratio", *(f"{ratio:.2f}×" for ratio in ratios)])
    show(["games", "wall time", "the arena's time", "largest process"], rows)
    show(["the library", "mean", "longest"], library_times(more.out))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 10_000)
