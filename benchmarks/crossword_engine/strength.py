"""One bot against another, in a real duplicate tournament. The intervals count each deal once.

    python -m benchmarks.crossword_engine.strength kibitzer greedy [--wordlist FILE] [--tiles SET]

A bot is written as in a roster, such as '{builtin: champion, move_time: 100ms}' or a folder. A peer is a
command that speaks the protocol: '{name: peer, dir: DIR, run: [COMMAND], memory: 8GB}'. There is no sandbox.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

import click

from arena.store.reader import Results


def interval(samples, scale=1):
    middle, margin = mean(samples) * scale, 1.96 * stdev(samples) / len(samples) ** 0.5 * scale
    return f"{middle:.1f} ({middle - margin:.1f} to {middle + margin:.1f})"


def summary(folder):
    spreads, faults = defaultdict(list), 0
    with Results(folder) as results:
        first, times = results.plan.names[0], results.think_times()
        for record in results.games():
            spreads[record.deal].append(record.outcomes()[record.seats.index(first)][1])
            faults += len(record.faults)
    deals = [pair for pair in spreads.values() if len(pair) == 2]
    wins = [mean(0.5 if spread == 0 else spread > 0 for spread in pair) for pair in deals]
    return (
        f"{first}, in {2 * len(deals):,} games with {faults} faults: wins {interval(wins, 100)} %, "
        f"spread {interval(list(map(mean, deals)))}"
    ) + "".join(
        f"\n{bot} thinks {each.mean * 1000:.1f} ms a move, and at most {each.longest * 1000:.0f}"
        for bot, each in times.items()
    )


@click.command(help=__doc__)
@click.argument("bots", nargs=2)
@click.option("--games", default=100, show_default=True)
@click.option("--seed", default=20_260_101, show_default=True)
@click.option("--wordlist", default="standard", show_default=True)
@click.option("--tiles", default="english", show_default=True)
@click.option("--jobs", default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), help="Keep the results here, and resume them.")
def main(bots, games, seed, wordlist, tiles, jobs, out):
    with tempfile.TemporaryDirectory() as scratch:
        roster, out = Path(scratch, "arena.yml"), out or Path(scratch, "results")
        wordlist = str(Path(wordlist).resolve()) if Path(wordlist).is_file() else wordlist
        roster.write_text(
            f"game: crossword\nseed: {seed}\nwordlist: {json.dumps(wordlist)}\nstartup_time: 60s\n"
            "sandbox: off\n"
            f"tiles: {tiles}\nbots: [{', '.join(bots)}]\ntournaments: [{{name: match, games: {games}}}]\n"
        )
        command = [sys.executable, "-m", "arena", "run", roster, "--out", out, "--jobs", str(jobs)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        print(summary(out))


if __name__ == "__main__":
    main()
