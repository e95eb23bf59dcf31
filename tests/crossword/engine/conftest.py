import json

import pytest
from click.testing import CliRunner

from arena.games.crossword.commands import command
from arena.games.crossword.engine.prepare import load_kibitzer
from tests.crossword.playing import common


@pytest.fixture(scope="session")
def kibitzer():
    return load_kibitzer(common())


@pytest.fixture
def crossword(tmp_path, monkeypatch):
    """Runs `arena crossword` in this process, on the common list. Returns what it prints, or raises."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, wordlist="common", as_json=True):
        flags = ["--wordlist", wordlist] * bool(wordlist) + ["--format", "json"] * as_json
        done = CliRunner().invoke(
            command, [*map(str, arguments), *flags], catch_exceptions=False, standalone_mode=False
        )
        run.notes = done.stderr
        if not as_json:
            return done.stdout
        answers = list(map(json.loads, done.stdout.splitlines()))
        return answers if "--positions" in arguments else answers[0]

    return run
