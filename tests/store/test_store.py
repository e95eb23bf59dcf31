import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.auction.game import GAME
from arena.games.auction.record import GameRecord
from arena.model.numbers import pack_numbers, unpack_numbers
from arena.model.record import Fault, SitOut
from arena.store.logs import MAX_LOG, LogFiles, log_path
from arena.store.packing import pack, unpack
from arena.store.plan import Table
from arena.store.think_times import ThinkTimes
from tests.auction.playing import play_out, rules
from tests.contest import mock

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copytree(FIXTURES / "format-1", tmp_path / "out")) / "results.sqlite"


@given(rules, st.integers(0, 1000), st.text())
def test_a_game_unpacks_to_what_was_packed(rules, seed, detail):
    names = [f"bot {seat}" for seat in range(rules.players)]
    incidents = {"faults": [Fault(1, (1, None), "crash", detail)], "sat_out": [SitOut(0, (1, 2))]}
    record = GameRecord("t", asdict(rules), 12, 2, names, play_out(rules, seed).rounds, **incidents)
    table = Table(GAME, "t", asdict(rules), games=5, first_game=10)
    assert unpack(pack(GAME, 0, 2, range(rules.players), record), table, names) == record


def test_every_number_that_a_game_can_reach_survives_packing():
    assert unpack_numbers(pack_numbers(range(200_000))) == list(range(200_000))


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*")), ids=lambda folder: folder.name)
def test_results_of_every_released_format_open_whole(arena, tmp_path, folder):
    shutil.copytree(folder, tmp_path / "out")
    expected = [json.loads(line) for line in (folder / "export.jsonl").read_text().splitlines()]
    exported = [json.loads(line) for line in arena("export", "out").stdout.splitlines()]
    assert [{key: new[key] for key in old} for old, new in zip(expected, exported, strict=True)] == expected
    assert f"Verified {len(expected)} games" in arena("verify", "out").stdout
    overall = json.loads(arena("table", "out", "--format", "json").stdout)["overall"]
    assert sum(row["faults"] for row in overall) == sum(len(game["faults"]) for game in expected) > 0
    assert "my last words" in arena("logs", "out", "crasher").stdout
    arena("report", "out", "--out", "report.html")


def from_the_future(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def overwritten_in_the_middle(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (from_the_future, "newer version"),
        (overwritten_in_the_middle, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_text("my notes"), "is damaged"),
        (lambda path: path.write_text(""), "is damaged"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_explained_and_left_untouched(
    arena, contest, stored, spoil, said
):
    contest.write(mock("a"), mock("b"))
    spoil(stored)
    before = stored.read_bytes()
    for command in (["table"], ["export"], ["verify"], ["run", "--out"]):
        assert said in arena(*command, "out", status=2).stderr
    assert stored.read_bytes() == before


@given(st.lists(st.floats(1e-6, 100), min_size=1), st.sampled_from([50, 99]))
def test_a_histograms_percentile_is_at_most_a_tenth_too_high(seconds, percent):
    times = ThinkTimes()
    times.add(seconds)
    true = sorted(seconds)[-(-len(seconds) * percent // 100) - 1]
    assert true <= times.percentile(percent) <= 1.1 * true and times.longest == max(seconds)


def test_a_log_keeps_its_start_and_end_and_is_harmless_to_print(tmp_path):
    logs = LogFiles(tmp_path)
    for output in [b"start \x1b[2J\xff\n", *[("é" * 99_999).encode()] * 30, b"end"]:
        logs.append("../x", output)
    (path,) = tmp_path.glob("logs/*")
    text = path.read_text()
    assert (
        text.startswith("start \\x1b[2J\\xff\n") and text.endswith("end") and path.stat().st_size <= MAX_LOG
    )


def test_names_that_a_file_system_would_confuse_get_different_logs(tmp_path):
    assert len({str(log_path(tmp_path, name)).lower() for name in ("a/b", "a_b", "A_b", "a b")}) == 4
