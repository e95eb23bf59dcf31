"""The time and the memory until `moves` answers, with an empty cache and from then on.

python -m benchmarks.crossword_engine.first_use [--keep DIR] [--wordlist FILE] [--tiles SET]...
"""

import os
import subprocess
import sys
import tempfile
import time

import click
import psutil


def memory_of(process):
    """With its children. Pages that they share count once."""
    try:
        return sum(one.memory_full_info().pss for one in (process, *process.children(recursive=True)))
    except psutil.Error:
        return 0


def measure(flags, cache):
    command = [sys.executable, "-m", "arena", "crossword", "moves", "--rack", "AEINRS?", *flags]
    before, peak = os.times(), 0
    child = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"ARENA_CACHE": cache})
    while child.poll() is None:
        peak = max(peak, memory_of(child))
        time.sleep(0.2)
    if child.returncode:
        sys.exit(child.returncode)
    after = os.times()
    processor = sum(after[2:4]) - sum(before[2:4])
    return f"{after.elapsed - before.elapsed:.1f} s, {processor:.1f} s of processor, {peak / 1e9:.2f} GB"


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.option("--keep", metavar="DIR", help="Use this cache, and leave it.")
@click.argument("flags", nargs=-1)
def main(keep, flags):
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("At first", "From then on"):
            print(f"{name}: {measure(flags, keep or scratch)}")


if __name__ == "__main__":
    main()
