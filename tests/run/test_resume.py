"""However a run is cut short, the same command finishes it, and the export is an uninterrupted run's."""

import os
import random
import resource
import secrets
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.contest import Contest, children, mock, table, tagged, wait_until

BOTS = [{"builtin": "random", "copies": 2}, mock("slow", "--do sleep --seconds 0.002 --bid 3")]
TABLES = [table(name="all", hidden=[2, 5], games=120, duplicate=True), table(players=2, games=90)]
GAMES = 330


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return Contest(tmp_path_factory.mktemp("whole")).write(*BOTS, tables=TABLES).run("--jobs", 1).export()


@pytest.mark.slow
def test_the_export_is_the_same_for_any_number_of_jobs_and_any_sandbox(contest, whole):
    assert contest.write(*BOTS, tables=TABLES, sandbox="off").run("--jobs", 3).export() == whole
    assert whole.count("\n") == GAMES


@pytest.mark.slow
def test_a_run_killed_at_many_moments_ends_as_if_it_never_was(contest, whole):
    contest.write(*BOTS, tables=TABLES)
    dice = random.Random(1)
    for attempt in range(9):
        before = contest.stored()
        run = contest.start("--jobs", 2)
        if attempt > 1:
            wait_until(lambda: contest.stored() > before or run.poll() is not None)  # noqa: B023
        time.sleep(dice.uniform(0, 0.3 if attempt > 1 else 1.5))
        run.send_signal((signal.SIGKILL, signal.SIGKILL, signal.SIGINT)[attempt % 3])
        assert "Traceback" not in run.communicate()[1]
        assert contest.stored() >= before
        assert not contest.stored() or set(contest.export().splitlines()) <= set(whole.splitlines())
    assert contest.run().export() == whole


def test_a_dead_workers_games_are_played_again(contest, whole):
    run = contest.write(*BOTS, tables=TABLES).start("--jobs", 2)
    wait_until(contest.stored)
    os.kill(children(run.pid)[0], signal.SIGKILL)
    run.communicate()
    assert run.returncode == 0 and contest.export() == whole


@pytest.mark.slow
def test_a_full_disk_stops_the_run_with_a_message_and_loses_nothing(contest, whole):
    contest.write(*BOTS, tables=[table(name="all", hidden=2, games=3, duplicate=True)]).run()
    contest.write(*BOTS, tables=TABLES)
    contest.run(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert "cannot write to" in contest.stderr and 3 <= contest.stored() < GAMES
    assert contest.run().export() == whole


def test_raising_games_extends_a_finished_run_with_its_stored_seed(contest, whole):
    contest.write(*BOTS, tables=[tables | {"games": 10} for tables in TABLES]).run()
    assert "rounded up from 10 to 12" in contest.stderr
    assert contest.write(*BOTS, tables=TABLES, seed=None).run().export() == whole
    assert "34 of 330 games are stored" in contest.stderr


@pytest.mark.slow
def test_a_bot_that_sat_out_before_an_interruption_still_does(contest, arena):
    contest.write(mock("good"), mock("bad", "--do leave"), tables=[table(games=6)]).run()
    uninterrupted = contest.export()
    with closing(sqlite3.connect(contest.out / "results.sqlite")) as database, database:
        database.execute("DELETE FROM games WHERE position > 2")
    assert contest.run().export() == uninterrupted


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seed": 8}, "the seed has changed"),
        ({"wordlist": "standard"}, "the word list has changed"),
        ({"move_time": "9s"}, "bot a: move_time has changed from 10.0 to 9.0"),
        ({"tables": [table(games=2, rounds=2)]}, "t, hidden 5: rounds has changed from 1 to 2"),
        ({"tables": [table(games=1)]}, "games went down from 2 to 1"),
        ({}, "bot a: its code has changed (mock_bot.py)"),
    ],
)
def test_results_are_not_mixed_after_a_change(contest, change, said):
    settings = {"tables": [table(games=2)]}
    contest.write(mock("a"), mock("b"), **settings).run()
    before = (contest.out / "results.sqlite").read_bytes()
    if not change:
        with (contest.folder / "mock_bot.py").open("a") as source:
            source.write("# improved\n")
    contest.write(mock("a"), mock("b"), **settings | change).run(status=2)
    assert said in contest.stderr and (contest.out / "results.sqlite").read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_during_a_long_move_drops_that_game_and_leaves_no_process(contest, arena, number):
    tag = secrets.token_hex(8)
    stubborn = mock("stubborn", f"--do ignore_sigterm --at 3 --tag {tag}", move_time="50s")
    breeder = mock("breeder", f"--do leave_children --at 1 --tag {tag}")
    run = contest.write(stubborn, breeder, tables=[table(hidden=7, games=5)]).start()
    wait_until(lambda: contest.stored() == 2)

    assert "another run is writing" in arena("run", "--out", "out", status=2).stderr
    assert "partial" in arena("table", "out").stdout.lower()
    assert tagged(tag)
    os.killpg(run.pid, number)
    run.communicate(timeout=20)
    assert run.returncode == (-number if number == signal.SIGKILL else 130)
    wait_until(lambda: not tagged(tag), seconds=20)
    assert [game["faults"] for game in contest.games()] == [[], []]


def test_each_run_without_out_gets_a_folder_of_its_own(contest, arena):
    contest.write(mock("a"), mock("b"), seed=None)
    hashes = {line for _ in range(2) for line in arena("run").stderr.splitlines() if "SHA-256" in line}
    assert len(hashes) == len(list(contest.folder.glob("results/*/results.sqlite"))) == 2
