"""Time and peak memory of the commands that read large results, and how fast the report opens.

The results are a few real games stored over and over, with the seats given to bots at random. A season
is ten weeks of that size. Name commands to measure only those.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tabulate import tabulate

from arena.model.numbers import pack_numbers, unpack_numbers
from arena.paths import PACKAGE
from arena.store.packing import PackedGame
from arena.store.update import Update
from arena.store.writer import Writer
from benchmarks.deal_pool import played_games

ROSTER = """
seed: 1
move_time: 10s
bots:
  - {builtin: hunter, copies: 4}
  - {builtin: face-value, copies: 5}
  - {builtin: random, copies: 5}
tournaments:
  - {name: duels, players: 2, hidden: 0-7, games: 56}
  - {name: crowds, players: 14, hidden: [0, 3], games: 14}
"""
CASES = [
    ("table", 200, 10_000),
    ("table", 200, 1_000_000),
    ("season", 200, 100_000),
    ("audit", 200, 100_000),
    ("report", 100, 100_000),
]


def enlarge(real, folder, bots, games):
    tables = []
    for table in real.plan.tables:
        share = -(-games // len(real.plan.tables) // table.rotations) * table.rotations
        tables.append(replace(table, games=share, drawn=True, first_game=sum(each.games for each in tables)))
    entrants = tuple(_entrant(real.plan.bots[0], folder.with_name("bots"), number) for number in range(bots))
    times = dict.fromkeys(range(bots), real.think_times()[real.plan.names[0]])
    models = list(real.packed_games())
    dice = random.Random(1)
    folder.mkdir()
    with Writer(folder, replace(real.plan, bots=entrants, tables=tuple(tables)), real.equipment) as writer:
        for number, table in enumerate(tables):
            copies = _copies([game for game in models if game.table == number], table, bots, dice)
            writer.add([Update(real.sandboxes[0], copies, times)])


def _entrant(model, folder, number):
    """Its source is one of the arena's own files, for an audit to read."""
    sources = sorted(path for path in PACKAGE.rglob("*.py") if path.stat().st_size > 2000)
    own = folder / str(number)
    own.mkdir(parents=True, exist_ok=True)
    shutil.copy(sources[number], own / "bot.py")
    return replace(model, name=f"bot-{number}", digest=str(number), source={"dir": str(own)})


def _copies(models, table, bots, dice):
    for deal in range(table.deals):
        seats = dice.sample(range(bots), table.players)
        for rotation in range(table.rotations):
            position = deal * table.rotations + rotation
            model = models[position % len(models)]
            summary = unpack_numbers(model.summary)
            summary[:: len(summary) // table.players] = seats[rotation:] + seats[:rotation]
            yield PackedGame(model.table, position, pack_numbers(summary), model.moves, model.incidents)


def measure(*arguments):
    """Seconds of processor time, and the peak of resident memory in MB."""
    child = subprocess.Popen([sys.executable, "-m", "arena", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"arena {arguments[0]} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{usage.ru_utime + usage.ru_stime:.1f}", f"{peak / 1e6:.0f}"


def seconds_to_open(report):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.monotonic()
        page.goto(report.as_uri())
        page.locator(".chart svg").first.wait_for()
        return time.monotonic() - started


def main():
    commands, lines = sys.argv[1:] or [case[0] for case in CASES], []
    with played_games(None, ROSTER) as real, tempfile.TemporaryDirectory() as scratch:
        folder, report = Path(scratch, "results"), Path(scratch, "report.html")
        for command, bots, games in (case for case in CASES if case[0] in commands):
            enlarge(real, folder, bots, games)
            more = ["--out", report] if command == "report" else []
            if command == "season":
                more = [shutil.copytree(folder, Path(scratch, f"week-{week}")) for week in range(2, 11)]
            lines.append([f"arena {command}", bots, f"{games:,}", *measure(command, folder, *more)])
            shutil.rmtree(folder)
        print(tabulate(lines, ["command", "bots", "games", "CPU seconds", "peak MB"], "pipe"))
        if report.exists():
            megabytes = report.stat().st_size / 1e6
            print(f"\nThe report is {megabytes:.1f} MB, and opens in {seconds_to_open(report):.1f} s.")


if __name__ == "__main__":
    main()
