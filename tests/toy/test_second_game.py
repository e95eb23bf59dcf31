"""A game that the source has never heard of goes through every shared command."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from arena.paths import PACKAGE

ROSTER = f"""
game: stones
seed: 3
move_time: 30s
bots:
  - {{name: perfect, run: ['{sys.executable}', -S, bot.py, perfect]}}
  - {{name: timid, run: ['{sys.executable}', -S, bot.py, timid]}}
  - {{name: greedy, run: ['{sys.executable}', -S, bot.py, greedy]}}
tournaments:
  - {{name: duels, players: 2, pile: 20, games: GAMES}}
"""


def run_in(folder, *arguments, status=0):
    command = [sys.executable, "-m", "tests.toy", *arguments]
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With 12 games in `out`, played in two runs, and the same in `whole`, played in one."""
    folder = tmp_path_factory.mktemp("stones")
    shutil.copy(Path(__file__).with_name("bot.py"), folder)
    for out, games in (("out", 6), ("out", 12), ("whole", 12)):
        (folder / "arena.yml").write_text(ROSTER.replace("GAMES", str(games)))
        run_in(folder, "run", "--out", out, "--jobs", "1")
    return folder


def test_it_resumes_and_exports(folder):
    export = run_in(folder, "export", "out").stdout
    games = list(map(json.loads, export.splitlines()))
    assert export == run_in(folder, "export", "whole").stdout
    assert [game["game"] for game in games] == list(range(12))
    assert all(20 <= sum(game["takes"]) < 25 for game in games)
    faults = [(game["seats"][fault["seat"]], *fault) for game in games for fault in game["faults"]]
    assert set(faults) == {("greedy", "seat", "turn", "kind", "detail")}


def test_it_gets_standings_with_its_own_figures(folder):
    (table,) = json.loads(run_in(folder, "table", "out", "--format", "json").stdout)["tables"]
    rows = {row["bot"]: row for row in table["rows"]}
    games = list(map(json.loads, run_in(folder, "export", "out").stdout.splitlines()))
    winners = [game["seats"][(len(game["takes"]) - 1) % 2] for game in games]
    assert (table["pile"], rows["perfect"]["rank"]) == (20, 1)
    assert {bot: row["win_share"] for bot, row in rows.items()} == {b: winners.count(b) / 8 for b in rows}
    assert rows["timid"]["stones_per_game_high"] < rows["greedy"]["stones_per_game"]
    assert "duels: 2 players, pile 20, 12 games" in run_in(folder, "table", "out").stdout


def test_it_verifies_until_a_game_is_changed(folder):
    assert "Verified 12 games" in run_in(folder, "verify", "out").stdout
    shutil.copytree(folder / "out", folder / "changed")
    with closing(sqlite3.connect(folder / "changed/results.sqlite")) as database, database:
        database.execute("UPDATE games SET moves = x'0303' WHERE position = 5")
    assert "game 5 (duels): the takes do not empty" in run_in(folder, "verify", "changed", status=1).stdout


def test_it_is_replayed_checked_and_reported(folder):
    assert " takes 1\n" in run_in(folder, "replay", "out", "0").stdout
    assert "perfect passed" in run_in(folder, "check", "perfect", "--roster", "arena.yml").stdout
    run_in(folder, "report", "out")
    assert "Stones a game" in (folder / "report.html").read_text()


def test_the_keys_of_another_game_are_refused_with_the_reason(tmp_path):
    (tmp_path / "arena.yml").write_text(
        "game: stones\nword_time: 1s\nbots: [hunter]\ntournaments: [{hidden: 3}]"
    )
    said = run_in(tmp_path, "run", status=2).stderr
    assert said.count("It belongs to the auction game: the stones game has no such setting.") == 2
    assert "arena.yml:3: `hunter` is a bot of the auction game" in said


def test_a_bot_of_another_game_is_told_so_before_any_game_is_played(folder, tmp_path):
    shutil.copy(folder / "bot.py", tmp_path)
    bot = f"{sys.executable} -S bot.py timid"
    (tmp_path / "arena.yml").write_text(f"bots: [random, {{name: lost, run: '{bot}'}}]")
    said = "is a bot of the stones game, and this is the auction game"
    assert f"lost failed to start: it {said}" in run_in(tmp_path, "run", status=2).stderr
    assert not (tmp_path / "results").exists()


def test_its_results_are_refused_by_an_arena_that_lacks_it(arena, folder):
    assert "results of the stones game" in arena("table", folder / "out", status=2).stderr
