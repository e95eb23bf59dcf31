"""One small run that many tests read."""

import pytest
from filelock import FileLock

from tests.commands import run_arena

SEED = 271828182845904523536
BOT = """\
import os, sys
name, level, heard = "NAME", int(os.environ.get("ARENA_PARAM_LEVEL", 1)), 0
print("secret of", name, "in", os.path.abspath("notes"), file=sys.stderr)
for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "game":
        heard = int(fields[6])
    elif verb in ("round", "sold", "scored"):
        heard += sum(line.encode())
    elif verb == "fault":
        heard += len(fields[1])
    elif verb in ("ready", "bid", "word"):
        answer = {"ready": "", "bid": level + heard % 7, "word": "-"}[verb]
        # trouble
        print(verb, fields[0], answer, flush=True)
"""
TROUBLE = """\
if verb == "bid" and fields[2] in "AO":
            answer = "private-" + name
        if verb == "bid" and fields[2] == "E":
            sys.exit("last words of " + name)"""
ROSTER = f"""
seed: {SEED}
wordlist: common
move_time: 30s
startup_time: 60s
bots:
  - {{name: steady, path: steady, params: {{level: 3}}}}
  - {{name: "../Zoë: 1", path: clumsy}}
  - {{builtin: face-value}}
tournaments:
  - {{name: all-in, hidden: 4, rounds: 2, games: 6}}
  - {{name: duels, players: 2, hidden: 6, rounds: 1, games: 6}}
"""
CLUMSY = "../Zoë: 1"


def write_bot(folder, trouble=""):
    """Every answer depends on its seed, its parameter and all that it has been told."""
    folder.mkdir()
    (folder / "bot.py").write_text(BOT.replace("NAME", folder.name).replace("# trouble", trouble))
    (folder / "bot.yml").write_text("run: python3 -S bot.py\n")
    return folder


@pytest.fixture(scope="session")
def small_class(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "small-class"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            folder.mkdir()
            write_bot(folder / "steady")
            write_bot(folder / "clumsy", TROUBLE)
            (folder / "arena.yml").write_text(ROSTER)
            for command in (["run", "--out", "out", "--jobs", "1"], ["pack", "out", "--out", "packs"]):
                done = run_arena(*command, cwd=folder)
                assert done.returncode == 0, done.stderr
    return folder
