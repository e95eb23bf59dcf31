import json
import re

import pytest

from arena.config.roster_file import load_roster


def test_a_new_contest_stands_alone_and_needs_no_compiler(arena, tmp_path):
    assert "cd 'new/my contest'\n  arena run" in arena("init", "new/my contest").stdout
    contest = tmp_path / "new/my contest"
    own_bots = [bot for bot in load_roster(contest / "arena.yml").bots if not bot.builtin]
    assert own_bots
    assert all(bot.folder.is_relative_to(contest) and bot.build is None for bot in own_bots)
    assert "example_bots" not in (contest / "arena.yml").read_text()


def test_its_bots_play_without_a_fault(arena, tmp_path):
    arena("init")
    roster = tmp_path / "arena.yml"
    # Fewer games, and no kibitzer, whose tables take a while to build.
    text = re.sub(r"(games|rounds): \d+", r"\1: 1", roster.read_text())
    text = re.sub(r"hidden: \[.*?\]", "hidden: 5", text).replace("move_time: 1s", "move_time: 30s")
    roster.write_text(re.sub(r".*builtin: kibitzer.*\n", "", text))
    standings = json.loads(arena("run", "--format", "json").stdout)
    faults = {row["bot"]: row["faults"] for row in standings["tables"][0]["rows"]}
    assert (faults["python"], faults["bash"]) == (0, 0)


@pytest.mark.parametrize("name", ["arena.yml", "bots", "bots/bash/bot.sh"])
def test_nothing_is_written_if_anything_is_in_the_way(arena, tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir(parents=True, exist_ok=True)
    mine.write_text("mine")
    assert "Choose another" in arena("init", ".", status=2).stderr
    assert [(path, path.read_text()) for path in tmp_path.rglob("*") if path.is_file()] == [(mine, "mine")]
