"""The code and the commands on the pages about games do what the pages say."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from arena import api
from arena.paths import shipped


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", shipped(f"docs/games/{page}").read_text())


def shell(script, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def connect4(tmp_path):
    (source,) = blocks("README.md", "python")
    assert len(source.splitlines()) < 60
    (tmp_path / "connect4.py").write_text(source)
    return tmp_path / "connect4.py"


@pytest.mark.parametrize(
    ("moves", "scores"),
    [("0101010", [1, 0]), ("00112255", None), ("01122323363", [1, 0]), ("61620364", [0, 1])],
)
def test_connect_four_ends_with_four_in_a_row(connect4, moves, scores):
    state = api.start(connect4)
    for turn, move in enumerate(moves):
        assert state.to_move() == [turn % 2]
        state.apply({turn % 2: move})
    assert (None if state.to_move() else state.scores()) == scores


def test_the_protocols_bot_passes_the_check(connect4, arena, tmp_path):
    (tmp_path / "bot.py").write_text(*blocks("protocol.md", "python"))
    assert "passed" in arena("check", "bot.py", "--game", connect4).stdout


def test_the_position_in_a_unit_test():
    scope = {}
    exec(blocks("learning.md", "python")[0], scope)
    assert scope["trial"].scores() != scope["state"].scores()


@pytest.mark.slow
def test_the_commands_for_connect_four(connect4, tmp_path):
    assert "Verified 100 games" in shell(*blocks("README.md", "sh"), tmp_path)


@pytest.mark.slow
def test_the_learner_beats_face_value(tmp_path):
    (_, trainer, bot), (script,) = blocks("learning.md", "python"), blocks("learning.md", "sh")
    first, rest = script.split("\n", 1)
    shell(first, tmp_path)
    (tmp_path / "train.py").write_text(trainer)
    (tmp_path / "mybot/bot.py").write_text(bot)
    assert "mybot is stronger than face-value" in shell(rest, tmp_path)
