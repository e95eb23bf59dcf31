"""Contests in games that the source has never heard of."""

import shutil
import sys
from pathlib import Path

from tests.commands import run_arena
from tests.contest import Contest

RULES = Path(__file__).with_name("rules")


def bot(strategy):
    return {"name": strategy, "run": [sys.executable, "-S", "bot.py", strategy]}


def contest_of(folder, game, *bots, **table):
    folder.mkdir(exist_ok=True)
    shutil.copy(RULES / "bot.py", folder)
    if not (folder / f"{game}.py").exists():
        shutil.copy(RULES / f"{game}.py", folder)
    tables = [{"name": "t", "players": 2, "games": 2} | table]
    return Contest(folder).write(*bots, tables=tables, game=f"{game}.py", wordlist=None)


def command(contest, *arguments, status=0, **options):
    done = run_arena(*arguments, cwd=contest.folder, **options)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done


def changed(folder, game, old, new):
    """A copy of the game's file with one change."""
    source = (RULES / f"{game}.py").read_text()
    assert old in source
    (folder / f"{game}.py").write_text(source.replace(old, new))
    return folder / f"{game}.py"
