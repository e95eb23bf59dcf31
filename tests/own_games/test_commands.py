"""A game of six methods goes through every shared command."""

import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from arena.store.packing import pack
from arena.store.reader import Results
from tests.own_games.contests import RULES, bot, changed, command, contest_of

NIM_BOTS = bot("perfect"), bot("first"), bot("wrong")


@pytest.fixture(scope="module")
def nim(tmp_path_factory):
    """Played in two runs."""
    folder = tmp_path_factory.mktemp("nim")
    contest_of(folder, "nim", *NIM_BOTS, heap=10, games=6, opening=1).run("--jobs", 1)
    return contest_of(folder, "nim", *NIM_BOTS, heap=10, games=12, opening=1).run("--jobs", 1)


@pytest.fixture(scope="module")
def bluff(tmp_path_factory):
    return contest_of(tmp_path_factory.mktemp("bluff"), "bluff", bot("last"), bot("wrong"), games=4).run()


def test_a_resumed_run_equals_a_whole_one(nim, tmp_path):
    whole = contest_of(tmp_path, "nim", *NIM_BOTS, heap=10, games=12, opening=1).run("--jobs", 2)
    assert nim.export() == whole.export()


def test_the_exported_form_and_a_fault_as_the_first_move(nim):
    games = nim.games()
    assert all(sum(int(turn["move"]) for turn in game["turns"]) == 10 for game in games)
    game = next(game for game in games if game["seats"][1] == "wrong")
    assert list(game) == [
        "format",
        "rules",
        "tournament",
        "game",
        "deal",
        "seats",
        "turns",
        "totals",
        "faults",
        "sat_out",
    ]
    assert (game["rules"], game["turns"][1]) == ("nim", {"seat": 1, "move": "1"})
    detail = "move 4 is not legal; it counts as 1"
    assert game["faults"][0] == {"seat": 1, "turn": 2, "kind": "illegal", "detail": detail}
    assert game["totals"][game["turns"][-1]["seat"]] == 1


def test_an_opening_belongs_to_the_deal(nim):
    openings = [game["turns"][0]["move"] for game in nim.games()]
    assert openings[::2] == openings[1::2] and len(set(openings)) > 1


def test_the_lines_of_one_game(tmp_path):
    contest = contest_of(
        tmp_path, "nim", bot("perfect"), bot("first"), heap=2, games=1, duplicate=False
    ).run()
    (game,) = contest.games()
    heard = [line for line in contest.log(game["seats"][0]).splitlines() if line[:1].islower()]
    assert heard[2].startswith("game 0 2 ")
    assert heard[:2] + heard[3:6] == [
        "hello 1 nim",
        "ready 1 60000",
        "setting heap 2",
        "legal 1 2",
        "move 2 10000 2",
    ]
    assert heard[6:10] == [f"final 0 {game['totals'][0]}", f"final 1 {game['totals'][1]}", "over", "quit"]


def test_seats_that_move_at_once_with_settings_of_any_name(tmp_path):
    bots = bot("first"), bot("last"), {"builtin": "random"}
    contest = contest_of(tmp_path, "prizes", *bots, players=3, games=3, rows=4, order="SHUFFLED").run()
    assert (
        "left in" not in contest.stdout and "t: 3 players, rows 4, order Shuffled, 3 games" in contest.stdout
    )
    for game in contest.games():
        assert [turn["seat"] for turn in game["turns"]] == [0, 1, 2] * 4 and not game["faults"]
    (table,) = json.loads(command(contest, "table", "out", "--format", "json").stdout)["tables"]
    assert len(table["rows"]) == 3 and table["games_repeated"] == 0
    command(contest, "verify", "out", "--game", "prizes.py")


def test_a_seat_hears_nothing_of_its_rivals_secret(bluff):
    with Results(bluff.out) as results:
        seen = [(game.seats[c.seat], c.observation[:6]) for game in results.games() for (c,) in game.turns]
    # The other rotation gives a bot the rival's number, in another process.
    for life in bluff.log("last").split("hello 1")[1:]:
        heard = {number for _, number in seen if number in life}
        assert len(heard) <= 2 and heard <= {number for name, number in seen if name == "last"}
    shown = command(
        bluff, "play", "human", "last", "--roster", ".", "--seed", 5, input="maybe\nRAISE\n"
    ).stdout
    assert (
        "Choose from: check raise" in shown
        and shown.count("You hold") == 2
        and " call" not in shown.split("You")[1]
    )
    assert len({part[:6] for part in shown.split("You hold ")[1:]}) == 1


def test_results_and_packs_open_without_the_game_and_hold_none_of_it(bluff, tmp_path, arena):
    shutil.copytree(bluff.out, tmp_path / "out")
    shutil.copy(RULES / "bot.py", tmp_path)
    assert "Total is a game's mean" in arena("table", "out").stdout
    assert len(arena("export", "out").stdout.splitlines()) == 4
    assert "You hold" in arena("replay", "out", 0, "--turn", 1).stdout
    arena("report", "out")
    arena("audit", "out")
    arena("pack", "out", "--out", "packs")
    (pack_file,) = tmp_path.glob("packs/last*.zip")
    opened = next(game["game"] for game in bluff.games() if game["seats"][0] == "last")
    into = "replay", pack_file, opened, "--into"
    arena(*into, "python3 bot.py last")
    arena(*into, "python3 bot.py first", status=1)
    with zipfile.ZipFile(pack_file) as archive:
        stored = [(tmp_path / "out/results.sqlite").read_bytes(), *map(archive.read, archive.namelist())]
    assert not any(b"def legal_moves" in content for content in stored)
    assert "Give its file with --game" in arena("verify", "out", status=2).stderr


def test_a_name_in_results_or_a_bot_yml_never_runs_a_file(nim, tmp_path, arena):
    (tmp_path / "nim").write_text("open('ran', 'w')")
    (tmp_path / "trap.py").write_text("open('ran', 'w')")
    shutil.copytree(nim.out, tmp_path / "out")
    arena("verify", "out", status=2)
    with closing(sqlite3.connect(tmp_path / "out/results.sqlite")) as database, database:
        database.execute("UPDATE run SET plan = json_set(plan, '$.game', 'trap.py')")
    arena("table", "out", status=2)
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/bot.yml").write_text("game: trap.py\nrun: cat")
    assert "Give that game's file with --game" in arena("check", "bot", status=2).stderr
    assert not (tmp_path / "ran").exists()


def test_it_verifies_until_a_game_or_the_rules_change(nim, tmp_path, arena):
    verify = "verify", "out", "--game", nim.folder / "nim.py"
    shutil.copytree(nim.out, tmp_path / "out")
    assert "Verified 12 games" in arena(*verify).stdout
    with Results(nim.out) as results:
        record, plan = results.game(5), results.plan
    record.totals.reverse()
    with closing(sqlite3.connect(tmp_path / "out/results.sqlite")) as database, database:
        row = pack(plan.game, 0, 5, list(map(plan.names.index, record.seats)), record)
        database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", row)
    assert "game 5 (t): the seed and the moves give totals" in arena(*verify, status=1).stdout
    other = changed(tmp_path, "nim", "min(3", "min(4")
    assert (
        "is not the nim game that these results" in arena("verify", "out", "--game", other, status=2).stderr
    )


def test_a_changed_file_or_opening_stops_a_resume(nim, tmp_path):
    shutil.copytree(nim.out, tmp_path / "out")
    said = contest_of(tmp_path, "nim", *NIM_BOTS, heap=10, games=12).run(status=2).stderr
    assert "opening has changed from 1 to null" in said
    changed(tmp_path, "nim", "min(3", "min(4")
    said = contest_of(tmp_path, "nim", *NIM_BOTS, heap=10, games=12, opening=1).run(status=2).stderr
    assert "the file of the nim game has changed" in said


def test_a_fault_in_the_game_stops_the_run_and_no_bot_pays(tmp_path):
    changed(tmp_path, "nim", "return str(self.heap)", "return str(self.heap // (self.heap > 9))")
    contest = contest_of(tmp_path, "nim", bot("perfect"), bot("first")).run(status=2)
    assert "nim.py:14: ZeroDivisionError" in contest.stderr and "no bot pays" in contest.stderr
    assert contest.stored() == 0


def test_from_init_and_new_to_a_check_and_a_run(arena, tmp_path):
    arena("init", "contest", "--game", RULES / "prizes.py")
    assert "main: 2 players" in arena("run", cwd=tmp_path / "contest").stdout
    assert "--game contest/prizes.py" in arena("new", "mine", "--game", "contest/prizes.py").stdout
    assert "mine passed" in arena("check", "mine", "--game", "contest/prizes.py").stdout
    played = arena("play", "mine", "random", "--game", "contest/prizes.py", "--set", "rows=2").stdout
    assert played.count("♠ won") == 4


def test_an_installed_game_is_found_by_its_entry_point(arena, tmp_path):
    (tmp_path / "lib/stones-1.0.dist-info").mkdir(parents=True)
    (tmp_path / "lib/stones-1.0.dist-info/METADATA").write_text("Name: stones\nVersion: 1.0")
    (tmp_path / "lib/stones-1.0.dist-info/entry_points.txt").write_text("[arena.games]\nnim = stones:GAME")
    shutil.copy(RULES / "nim.py", tmp_path / "lib/stones.py")
    (tmp_path / "arena.yml").write_text(
        "game: nim\nbots: [{builtin: random, copies: 2}]\ntournaments: [{games: 2}]"
    )
    fresh = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "lib")}, "umask": 0o022}
    arena("run", "--out", "out", **fresh)
    assert "Verified 2 games" in arena("verify", "out", **fresh).stdout


def test_the_keys_of_another_game_are_refused_with_the_reason(arena, tmp_path):
    roster = f"game: {RULES}/nim.py\nwordlist: common\nbots: [hunter]\ntournaments: [{{hidden: 3, heap: 0}}]"
    (tmp_path / "arena.yml").write_text(roster)
    said = arena("run", status=2).stderr
    assert said.count("game: the nim game has no such setting.") == 2
    assert (
        "arena.yml:3: `hunter` is a bot of the auction game" in said and "arena.yml:4: `heap` must be" in said
    )


@pytest.mark.slow
def test_tune_finds_a_parameter(tmp_path, arena):
    strategy = 'state.legal_moves[-1 if int(state.observation) % 4 != 1 else 0] if os.environ["ARENA_PARAM_WISE"] == "0" else int(state.observation) % 4 or 1'  # noqa: E501
    source = f"import os\nfrom plain import Player\nclass P(Player):\n    def move(self, state):\n        return {strategy}\nP().run()"  # noqa: E501
    (tmp_path / "lone.py").write_text(source)
    flags = "--game", RULES / "nim.py", "--field", "random", "--games", 200, "--seed", 1, "--out", "kept"
    assert (
        '"wise": 1'
        in arena("tune", "lone.py", "--param", "wise=0..1", *flags, "--format", "json").stdout.lower()
    )
