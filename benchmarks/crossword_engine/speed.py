"""The best move and simulation on one core, beside any peers: the same list, leaves and positions.

    python -m benchmarks.crossword_engine.speed [--wordlist FILE] [--tiles SET] [--peer NAME=COMMAND]...

own.py says what a peer is asked. The engines take turns, and each time is the least of several passes.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import click
from tabulate import tabulate

from arena.games.crossword.commands.leaves import write_leaves
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.rules import WORD_RULES
from arena.games.crossword.state import GameState
from arena.games.words.options import wordlist_options
from arena.model.luck import Deal
from benchmarks.crossword_engine import own

GAMES, SIMULATED = 100, 40
SECONDS_A_PASS = 2


class Peer:
    def __init__(self, command, folder):
        files = [str(folder / "words.txt"), str(folder / "leaves.csv")]
        self._process = subprocess.Popen([*command, *files], stdin=-1, stdout=-1, text=True)
        self._folder, self.times, self.equities, self.plies_a_second = folder, [], [], 0

    def ask(self, request, lines):
        print(request, file=self._process.stdin, flush=True)
        return [list(map(float, self._process.stdout.readline().split())) for _ in range(lines)]

    def measure(self, positions):
        if sum(self.times) < SECONDS_A_PASS:  # a slow engine is timed well enough by one pass
            times, self.equities = zip(*self.ask(f"best {self._folder / 'all.cgp'}", positions), strict=True)
            self.times = list(map(min, times, self.times or times))
        iterations = max(2, round(SECONDS_A_PASS / mean(self.times) / SIMULATED / own.CANDIDATES / own.PLIES))
        [(plies, seconds)] = self.ask(f"simulate {self._folder / 'some.cgp'} {iterations}", 1)
        self.plies_a_second = max(self.plies_a_second, plies / seconds)

    def close(self):
        self._process.communicate()


def self_play(kibitzer, lexicon):
    """Positions with tiles in the bag: without, engines value leaves each in their own way."""
    for number in range(GAMES):
        state = GameState(lexicon, Deal(14, "speed", None, number))
        while state.bag and not state.over:
            position = Position(state.board.copy(), state.racks[state.seat])
            yield position
            state.make(kibitzer.best(position).move)


def compare(peers, positions):
    ours, rows = peers["ours"], []
    for name, peer in peers.items():
        timed = list(zip(peer.times, positions, strict=True))
        by_blanks = [mean(t for t, position in timed if position.rack.count("?") == n) for n in range(3)]
        # Peers add terms of their own on an empty board, and near the end.
        pairs = zip(peer.equities, ours.equities, positions, strict=True)
        agreed = mean(abs(a - b) < 0.02 for a, b, at in pairs if at.bag > 14 and not at.board.is_empty)
        microseconds = [f"{seconds * 1e6:,.1f}" for seconds in (mean(peer.times), *by_blanks)]
        ratios = mean(peer.times) / mean(ours.times), ours.plies_a_second / peer.plies_a_second
        rows.append(
            [
                name,
                *microseconds,
                f"{peer.plies_a_second:,.0f}",
                *(f"{r:.2f}" for r in ratios),
                f"{agreed:.1%}",
            ]
        )
    header = ["", "best, µs", "no blank", "one", "two", "plies/s", "we are ×: best", "plies", "same equity"]
    print(
        f"{len(positions):,} positions",
        tabulate(rows, header, disable_numparse=True, stralign="right"),
        sep="\n",
    )


def scaling(kibitzer, positions):
    times = {1: [], 2: []}
    for jobs in [*times] * 3:
        times[jobs].append(own.time_simulation(kibitzer, positions, 5000, jobs, time.perf_counter)[1])
    print(f"Two jobs give {min(times[1]) / min(times[2]):.2f} times one (wall time: needs two idle cores)")


def compare_counts(peers, folder, count):
    counts = {name: peer.ask(f"count {folder / 'all.cgp'}", count) for name, peer in peers.items()}
    ours = counts.pop("ours")
    for name, theirs in counts.items():
        same, plays = sum(map(list.__eq__, ours, theirs)), sum(line[0] for line in ours)
        print(f"{name} has our count of plays and sum of scores in {same:,} positions, of {plays:,.0f} plays")


@click.command(help=__doc__)
@click.option("--peer", "others", metavar="NAME=COMMAND", multiple=True)
@click.option("--passes", default=4, show_default=True)
@click.option("--count", is_flag=True, help="Also compare the lists of all plays.")
@click.option("--scaling", "with_scaling", is_flag=True, help="Also time two jobs.")
@wordlist_options
def main(others, passes, count, with_scaling, wordlist):
    lexicon = wordlist.load(WORD_RULES)
    kibitzer = load_kibitzer(lexicon)
    positions = list(self_play(kibitzer, lexicon))
    middle = [position for position in positions if position.bag > 21]
    some = middle[:: len(middle) // SIMULATED][:SIMULATED]
    commands = {"ours": [sys.executable, "-m", own.__name__, json.dumps(lexicon.rules.to_json())]}
    commands |= {name: shlex.split(command) for name, _, command in (one.partition("=") for one in others)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "words.txt").write_bytes(lexicon.text)
        write_leaves(kibitzer.leaves, folder / "leaves.csv")
        for file, chosen in (("all.cgp", positions), ("some.cgp", some)):
            (folder / file).write_text("".join(f"{write_cgp(position)}\n" for position in chosen), "utf-8")
        peers = {name: Peer(command, folder) for name, command in commands.items()}
        for peer in [*peers.values()] * passes:
            peer.measure(len(positions))
        if count:
            compare_counts(peers, folder, len(positions))
        for peer in peers.values():
            peer.close()
    compare(peers, positions)
    if with_scaling:
        scaling(kibitzer, some[:2])


if __name__ == "__main__":
    main()
