import json
import re

import pytest

from arena.games.auction.engine.verdicts import review_game
from arena.store.reader import Results
from tests.stats.made_up import make_plan, store_played


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    plan = make_plan(["ant", "bee"], [{"games": 60, "rounds": 1, "hidden": 5}])
    return store_played(tmp_path_factory.mktemp("results"), plan)


def test_writes_a_report_with_the_games_asked_for_and_replaces_its_own(arena, folder, tmp_path):
    arena("report", folder, "--out", "new folder/r.html")
    done = arena("report", folder, "--out", "new folder/r.html", "--games", "3, 10 - 12", "--title", "A & B")
    assert done.stdout.startswith("Wrote new folder/r.html")
    (report,) = (tmp_path / "new folder").iterdir()
    assert "<h1>A &amp; B</h1>" in report.read_text()
    assert re.findall(r'\{"game":(\d+),[^{]*"requested"', report.read_text()) == ["3", "10", "11", "12"]


def test_never_replaces_another_file(arena, folder):
    database = folder / "results.sqlite"
    before = database.read_bytes()
    assert "is not a report" in arena("report", folder, "--out", database, status=2).stderr
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--games", "60"], "has no game 60"),
        (["--games", "9-3"], "9-3 is not a game's number"),
        (["--games", "0-999999999999"], "at most 1,000 games"),
        (["--games", "1", "--exclude", "ant"], "game 1 seats ant, which is excluded"),
        (["--out", "."], "is a directory"),
    ],
)
def test_bad_flags_write_nothing(arena, folder, tmp_path, flags, message):
    assert message in arena("report", folder, *flags, status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_verdicts_are_the_engines(arena, tmp_path):
    roster = "bots: [{builtin: random, copies: 2}]\ntournaments: [{games: 2, rounds: 1}]"
    (tmp_path / "arena.yml").write_text(roster)
    arena("run", "--out", "results")
    arena("report", "results", "--verdicts", "--games", "1")
    (verdicts,) = re.findall(r'"verdicts":(\[.*?\])', (tmp_path / "report.html").read_text())
    with Results(tmp_path / "results") as results:
        for seat, text in enumerate(json.loads(verdicts)):
            bids = review_game(results.game(1), seat, results.equipment).bids
            shown = [[int(each.partition(":")[0]) for each in both.split("/")] for both in text.split()]
            assert shown == [[bid.advice, bid.champion_advice] for bid in bids]
