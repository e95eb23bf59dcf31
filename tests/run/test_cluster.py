"""A real Dask scheduler and workers on loopback. Each worker has a cache of its own."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.paths import PACKAGE
from arena.run.preparation import take_snapshots
from tests.contest import Contest, mock, table, wait_until
from tests.own_games.contests import bot, changed, contest_of
from tests.run.formats import CUP, SWISS, contest_in, numbered

pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

BOTS = [{"builtin": "random", "copies": 2}, mock("slow", "--do sleep --seconds 0.01 --bid 3")]
TABLES = [table(games=150, duplicate=True), table(name="duels", players=2, games=30)]


class Cluster:
    def __init__(self, folder, stack):
        self.folder = folder
        self._stack = stack
        contact = folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact
        )
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, name, **environment):
        options = ["--nthreads", "2", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        return self._start(
            "worker", self.address, *options, ARENA_CACHE=str(self.folder / name), **environment
        )

    def _start(self, *arguments, **environment):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def test_the_export_is_a_local_runs_although_a_worker_is_killed_and_another_joins_late(
    contest, cluster, tmp_path_factory
):
    local = Contest(tmp_path_factory.mktemp("local")).write(*BOTS, tables=TABLES).run().export()
    first = cluster.add_worker("first")
    run = contest.write(*BOTS, tables=TABLES).start("--cluster", cluster.address)
    wait_until(lambda: contest.stored() or run.poll() is not None)
    first.kill()
    (contest.folder / "mock_bot.py").unlink()  # so the late worker cannot be reading the organiser's files
    cluster.add_worker("second")
    said = run.communicate(timeout=300)[1]
    assert run.returncode == 0 and contest.export() == local, said
    assert "Lost worker" in said and said.count("joined with 2 jobs") == 2
    assert list(cluster.folder.glob("second/snapshots/*/mock_bot.py"))


def test_a_game_in_one_file_reaches_a_worker_that_lacks_it(cluster, tmp_path):
    bots = bot("last"), {"builtin": "random"}
    local = contest_of(tmp_path / "local", "prizes", *bots, games=8).run().export()
    cluster.add_worker("first")
    remote = contest_of(tmp_path / "remote", "prizes", *bots, games=8)
    assert remote.run("--cluster", cluster.address).export() == local
    changed(remote.folder, "prizes", "prize = self.prizes.pop()", "prize = self.prizes.pop(9)")
    shutil.rmtree(remote.out)
    said = remote.run("--cluster", cluster.address, status=2).stderr
    assert re.search(r"prizes.py:\d+: IndexError", said) and remote.stored() == 0


def test_a_swiss_and_a_knockout_give_a_local_runs_games(cluster, tmp_path):
    cluster.add_worker("first")
    local, remote = (contest_in(tmp_path / name, numbered(1, 2, 3), SWISS, CUP) for name in ("here", "there"))
    assert remote.run("--cluster", cluster.address).export() == local.run().export() != ""


def test_a_worker_whose_cache_is_deleted_in_play_gets_the_bots_again_and_no_bot_is_blamed(contest, cluster):
    cluster.add_worker("only")
    bots = mock("reader", "--do read_its_own_file --seconds 0.05", copies=2)
    run = contest.write(bots, tables=[table(games=60, duplicate=True)]).start("--cluster", cluster.address)
    wait_until(lambda: contest.stored() or run.poll() is not None)
    shutil.rmtree((cluster.folder / "only").rename(cluster.folder / "deleted"))
    said = run.communicate(timeout=300)[1]
    assert run.returncode == 0 and "deleted from the cache" in said, said
    assert [game["faults"] for game in contest.games()] == [[]] * 60


@pytest.mark.parametrize("lack", ["toolchain", "sandbox", "any sandbox", "version"])
def test_an_unfit_worker_is_explained_and_is_no_bots_fault(contest, cluster, lack):
    if lack == "version":
        copy = shutil.copytree(PACKAGE, cluster.folder / "other/arena")
        (copy / "__init__.py").write_text('__version__ = "0.1"\n')
        cluster.add_worker("unfit", PYTHONPATH=str(copy.parent))
    else:
        cluster.add_worker("unfit", PATH="/nowhere", ARENA_SANDBOX="bubblewrap")
    shell = {"name": "shell", "run": ["sh", "-c", "while read verb id rest; do echo $verb $id 0; done"]}
    sandbox = {"toolchain": "off", "sandbox": "required"}.get(lack, "auto")
    contest.write(shell, mock("other"), sandbox=sandbox)
    contest.run("--cluster", cluster.address, status=2)
    said = {
        "toolchain": "cannot run sh",
        "sandbox": "sandbox: required",
        "any sandbox": "will not run shell, other",
        "version": "version 0.1 of the arena",
    }
    assert "is left out" in contest.stderr and said[lack] in contest.stderr
    assert contest.stored() == 0


def test_a_lost_scheduler_ends_the_run_with_a_message(contest, cluster):
    cluster.add_worker("only")
    run = contest.write(*BOTS, tables=[table(games=5000)]).start("--cluster", cluster.address)
    wait_until(lambda: contest.stored() or run.poll() is not None)
    cluster.scheduler.kill()
    said = run.communicate(timeout=120)[1]
    assert run.returncode == 2 and "lost the Dask scheduler" in said and "Traceback" not in said, said


def test_an_unreachable_scheduler_is_named(contest):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        contest.write(*BOTS).run("--cluster", address, status=2)
    assert f"cannot reach a Dask scheduler at {address}" in contest.stderr


def test_a_run_on_a_cluster_leaves_the_signal_handlers_as_it_found_them(contest):
    from arena.run.cluster.organiser import run_on_cluster

    roster = load_roster(contest.write(*BOTS).folder / "arena.yml")
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with pytest.raises(ArenaError, match="cannot reach"):
            run_on_cluster("nonsense://127.0.0.1", roster, take_snapshots(roster), None)
    finally:
        left = signal.signal(signal.SIGINT, usual)
    assert left is signal.SIG_DFL
