import re
from pathlib import Path

import pytest

CRASHES = """\
from player import Player

class Bot(Player):
    def bid(self, state, letter):
        return state.no_such_thing

Bot().run()
"""


def test_a_new_bot_passes(arena):
    arena("new", "mine")
    report = arena("check", "mine").stdout
    assert report.endswith("mine passed.\n")
    assert "ok    14 players" in report
    assert max(map(len, report.splitlines())) <= 100


def test_a_failure_shows_the_lines_and_the_end_of_stderr(arena, tmp_path):
    (tmp_path / "broken.py").write_text(CRASHES)
    report = arena("check", "broken.py", status=1).stdout
    assert "FAIL  2 players                     crash: exited with status 1" in report
    assert "arena | bid 2 1000 " in report
    assert "| AttributeError: 'State' object has no attribute 'no_such_thing'" in report
    assert "broken failed 1 check." in report


def test_a_roster_gives_the_limits_and_the_names(arena, tmp_path):
    (tmp_path / "broken.py").write_text(CRASHES)
    (tmp_path / "arena.yml").write_text("move_time: 4321ms\nbots: [{name: old, path: broken.py}]\n")
    for bot in ("broken.py", "old"):
        assert "arena | bid 2 4321 " in arena("check", bot, "--roster", "arena.yml", status=1).stdout


def test_a_bot_that_is_not_there_is_bad_input(arena):
    assert "Did you mean `hunter`?" in arena("check", "huntr", status=2).stderr


@pytest.mark.parametrize("page", ["auction/python-library.md", "authors/writing-a-bot.md"])
def test_the_example_in_the_docs_passes_as_a_single_file(arena, tmp_path, page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    (tmp_path / "example.py").write_text(re.search(r"(?s)```python\n(.*?)```", text)[1])
    assert arena("check", "example.py").stdout.endswith("example passed.\n")
