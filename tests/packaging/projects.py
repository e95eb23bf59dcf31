"""Small projects that print one line, and a way to build and start them as a contest would."""

import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from arena.config.roster import Roster
from arena.games import game_named
from arena.games.words.loading import load_wordlist
from arena.packaging.locate import locate_bot
from arena.process.command import run_to_end
from arena.run.preparation import prepare_bots

GAME = game_named(None)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def bot_in(folder):
    return locate_bot(str(folder), folder, GAME)


@cache
def _roster():
    return Roster(GAME, (), load_wordlist("common", Path.cwd(), GAME.words)[0])


def prepare(spec, snapshots=None, **settings):
    return prepare_bots(replace(_roster(), bots=(spec,), **settings), snapshots=snapshots, try_starting=False)


def says(spec, **settings):
    """The last line that it prints, in the sandbox."""
    prepared = prepare(spec, **settings)
    prepared.require_all()
    outcome = run_to_end(prepared.programs[spec.name].command, 120)
    assert outcome.succeeded, outcome.output.decode()
    return outcome.output.decode().splitlines()[-1]
