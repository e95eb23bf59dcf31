"""Real deals, played by the built-in bots, for the benchmarks that study the statistics."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from arena.store.reader import Results

ROSTER = """
seed: 1
move_time: 10s
bots:
  - builtin: kibitzer
  - {builtin: hunter, copies: 2}
  - builtin: face-value
  - builtin: random
tournaments:
  - {name: all-in, hidden: [0, 3, 6], games: 1000}
  - {name: duels, players: 2, hidden: [0, 3, 6], games: 1200}
"""


@contextmanager
def played_games(folder, roster_text=ROSTER):
    """The games are played into `folder`, unless it already has them."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch, "results")
        if not (folder.exists() and _finished(folder)):
            roster = Path(scratch, "arena.yml")
            roster.write_text(roster_text)
            command = [sys.executable, "-m", "arena", "run", roster, "--out", folder]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with Results(folder) as results:
            yield results


def _finished(folder):
    with Results(folder) as results:
        return results.finished
