"""Readers never stop the writer, and each goes on seeing the moment at which it opened the results."""

import fcntl
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.store.reader import Results
from arena.store.update import Update
from arena.store.writer import Writer, locked
from tests.contest import ARENA, mock, table

RELEASED = Path(__file__).parents[1] / "fixtures/format-1"


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copytree(RELEASED, tmp_path / "released"))


def test_a_finished_run_is_extended_twice_while_readers_are_open(contest):
    def play(games):
        return contest.write(mock("a"), mock("b"), tables=[table(games=games)]).play()

    with Results(play(3).out) as first:
        games = first.games()
        next(games)
        with Results(play(5).out) as second:
            assert play(8).stored() == 8
            assert (len(list(games)), len(list(second.games()))) == (2, 5)
            first.check_integrity()
    assert [path.name for path in play(9).out.glob("results.*")] == ["results.sqlite"]


def test_released_results_are_written_while_any_program_reads_them(released):
    with Results(released) as results:
        plan, lexicon, games = results.plan, results.equipment, list(results.packed_games())
    with closing(sqlite3.connect(released / "results.sqlite")) as other:
        other.executescript("DELETE FROM games WHERE position > 0")
        rows = other.execute("SELECT * FROM sqlite_schema")
        next(rows)
        with Writer(released, plan, lexicon) as writer:
            assert writer.add([Update("any", games)]) > 0
    with Results(released) as results:
        assert list(results.packed_games()) == games


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_results_in_a_read_only_folder_open(released, journal):
    with closing(sqlite3.connect(released / "results.sqlite")) as database:
        database.execute(f"PRAGMA journal_mode = {journal}")
    read_only = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", released, released]
    exported = subprocess.check_output([*read_only, *ARENA, "export", released], text=True)
    assert exported.count("\n") == (released / "export.jsonl").read_text().count("\n")


def test_the_lock_excludes_the_one_that_the_release_takes(tmp_path):
    handle = os.open(tmp_path, os.O_RDONLY)
    with locked(tmp_path), pytest.raises(BlockingIOError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with pytest.raises(ArenaError, match="another run is writing"), locked(tmp_path):
        pass
    os.close(handle)
