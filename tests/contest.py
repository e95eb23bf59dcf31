"""Rosters of mock bots, and real runs of them."""

import json
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import yaml

from arena.errors import ArenaError
from arena.store.logs import log_path
from arena.store.reader import Results
from tests.commands import ARENA, run_arena

MOCK = Path(__file__).with_name("mock_bot.py")


def mock(name, flags="", **keys):
    return {"name": name, "run": [sys.executable, "-S", "mock_bot.py", *shlex.split(flags)], **keys}


def table(**keys):
    return {"name": "t", "hidden": 5, "rounds": 1, "games": 1, "duplicate": False} | keys


class Contest:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"
        shutil.copy(MOCK, folder)

    def write(self, *bots, tables=None, **settings):
        roster = {"seed": 7, "wordlist": "common", "move_time": "10s", "startup_time": "60s", **settings}
        roster |= {"bots": list(bots), "tournaments": tables or [table()]}
        (self.folder / "arena.yml").write_text(
            yaml.safe_dump({k: v for k, v in roster.items() if v is not None})
        )
        return self

    def start(self, *arguments, **options):
        command = [*ARENA, "run", "--out", self.out, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=self.folder, start_new_session=True, **pipes, **options)

    def run(self, *arguments, status=0, **options):
        done = run_arena("run", "--out", self.out, *arguments, cwd=self.folder, **options)
        self.stdout, self.stderr = done.stdout, done.stderr
        assert done.returncode == status and "Traceback" not in self.stderr, self.stderr
        return self

    def export(self):
        with Results(self.out) as results:
            return "".join(json.dumps(record.exported()) + "\n" for record in results.games())

    def games(self):
        return [json.loads(line) for line in self.export().splitlines()]

    def stored(self):
        with suppress(ArenaError), Results(self.out) as results:
            return sum(results.played)
        return 0

    def faults(self, name):
        return [
            fault for game in self.games() for fault in game["faults"] if game["seats"][fault["seat"]] == name
        ]

    def kinds(self, name):
        return [fault["kind"] for fault in self.faults(name)]

    def bids(self, name):
        bids = (
            auction["bids"][game["seats"].index(name)]
            for game in self.games()
            for played in game["rounds"]
            for auction in played["auctions"]
        )
        return [bid for bid in bids if bid is not None]

    def log(self, name):
        return log_path(self.out, name).read_text()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def tagged(tag):
    """The ids of the processes with this text in their command line."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if tag.encode() in path.read_bytes():
                found.append(int(path.parent.name))
    return found


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
