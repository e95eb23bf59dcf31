"""With no sandbox, only the arena's own code runs unless the roster asks for more."""

import shutil

import pytest

from arena.check import check_bot
from arena.config.named_bots import load_named_bots
from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.paths import shipped
from arena.process.sandbox.level import Sandbox
from arena.run.admission import admitted, refuse_open_cluster
from arena.run.preparation import take_snapshots
from arena.run.tournament import Options, check_and_plan
from arena.submit.submitter import Submitter
from tests.contest import mock

REFUSAL = "will not run mine: .*`sandbox: off`"


@pytest.fixture(autouse=True)
def no_sandbox(monkeypatch):
    monkeypatch.setattr("arena.process.sandbox.choose._candidates", lambda only: iter(()))


@pytest.fixture
def example(contest):
    return shutil.copytree(shipped("example_bots/python"), contest.folder / "mine")


def prepared(contest, *bots, cluster=None, **settings):
    roster = load_roster(contest.write(*bots, **settings).folder)
    return check_and_plan(roster, Options(cluster=cluster), contest.out).prepared


@pytest.mark.parametrize("roster", ["arena.yml", "example_bots/crossword/arena.yml"])
def test_the_shipped_rosters_are_admitted(roster):
    roster = load_roster(shipped(roster))
    assert len(admitted(roster, take_snapshots(roster)).bots) == len(roster.bots)


@pytest.mark.parametrize("change", ["edited", "added", "run", "build"])
def test_a_changed_example_is_refused_before_anything_of_it_runs(contest, example, change):
    mark, entry = contest.folder / "ran", {"name": "mine", "dir": "mine", "run": "python3 bot.py"}
    if change in ("run", "build"):
        entry[change] = f"touch {mark}"
    else:
        (example / ("bot.py" if change == "edited" else "random.py")).write_text(f"open('{mark}', 'w')")
    with pytest.raises(ArenaError, match=REFUSAL):
        prepared(contest, entry, {"builtin": "random"})
    assert not mark.exists()


def test_an_example_runs_without_the_files_that_were_not_compared(contest, example):
    (example / "__pycache__").mkdir(exist_ok=True)
    programs = prepared(contest, {"path": "mine", "name": "mine", "copies": 2}).programs
    assert len(programs) == 2 and example not in {program.command.folder for program in programs.values()}


def test_a_sandbox_that_cannot_confine_a_build_takes_only_bots_without_one(contest, monkeypatch):
    monkeypatch.setattr("arena.run.admission.choose_sandbox", lambda mode: Sandbox(landlock=1))
    roster = load_roster(contest.write(mock("plain"), mock("mine", build="make")).folder)
    with pytest.raises(ArenaError, match=REFUSAL):
        admitted(roster, take_snapshots(roster))


def test_sandbox_off_runs_any_bot(contest):
    assert len(prepared(contest, mock("mine", copies=2), sandbox="off").programs) == 2


def test_submit_refuses_a_changed_example_which_its_author_can_still_check(contest, example):
    (example / "bot.py").write_text("raise SystemExit('it ran')")
    with pytest.raises(ArenaError, match=REFUSAL):
        Submitter(contest.write({"builtin": "random"}).folder / "arena.yml").submit(str(example), "mine")
    (spec,), roster = load_named_bots([str(example)], None)
    assert ["it ran"] in [finding.output for finding in check_bot(spec, roster).findings]


def test_builds_with_the_network_cannot_go_with_a_scheduler_that_has_no_tls(contest):
    for address in ("tcp://127.0.0.1:1", "127.0.0.1:1"):
        with pytest.raises(ArenaError, match="could reach the Dask scheduler"):
            prepared(contest, mock("mine", copies=2), cluster=address, build_network=True)
    refuse_open_cluster(load_roster(contest.folder), "tls://127.0.0.1:1")
