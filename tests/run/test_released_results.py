"""The contest in the fixture was played, exported and tabled by the first release. None of it may change."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.games.auction.game import GAME
from arena.run.tournament import Options, run_tournament

FIXTURE = Path(__file__).parents[1] / "fixtures/released-contest"


@pytest.fixture
def contest(tmp_path):
    shutil.copytree(FIXTURE, tmp_path, dirs_exist_ok=True)
    roster = tmp_path / "arena.yml"
    roster.write_text(roster.read_text().replace("rounds: 1, games: 4", "rounds: 1, games: 12"))
    return tmp_path


def test_they_resume_and_extend_to_the_same_games_and_standings(arena, contest):
    with closing(sqlite3.connect(contest / "out/results.sqlite")) as database, database:
        database.execute("DELETE FROM games WHERE position > 0")
    done = arena("run", "--out", "out", "--format", "csv")
    assert "2 of 16 games are stored" in done.stderr
    assert arena("export", "out").stdout == (FIXTURE / "extended.jsonl").read_text()
    before_the_think_times = [",".join(line.split(",")[:31]) for line in done.stdout.splitlines()]
    assert before_the_think_times == (FIXTURE / "extended.csv").read_text().splitlines()
    assert "Verified 16 games" in arena("verify", "out").stdout


def test_they_do_not_go_on_with_a_built_in_that_plays_differently(contest, monkeypatch):
    monkeypatch.setitem(GAME.builtins, "hunter", replace(GAME.builtins["hunter"], revision=2))
    with pytest.raises(ArenaError, match="bot hunter: it plays differently in this version"):
        run_tournament(load_roster(contest), Options(contest / "out"))
