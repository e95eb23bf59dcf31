"""Every command of the arena, with this game."""

import json
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.games.crossword.game import GAME
from arena.games.crossword.views.gcg import write_gcg
from arena.store.reader import Results
from tests.contest import wait_until
from tests.crossword.contest import contest_in, mock

FIXTURE = Path(__file__).parents[1] / "fixtures/format-2"
BUILTINS = ({"builtin": "greedy"}, {"builtin": "random"})


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "stored")


def test_the_fixture_exports_verifies_and_replays(stored, arena):
    assert arena("export", stored).stdout == (FIXTURE / "export.jsonl").read_text()
    assert "Verified 6 games" in arena("verify", stored).stdout
    with Results(stored) as results:
        expected = write_gcg(next(results.games()), results.equipment)
    assert arena("replay", stored, 0, "--format", "gcg").stdout == expected


def test_the_standings_are_the_means_of_the_exported_games(stored, arena):
    (table,) = json.loads(arena("table", stored, "--format", "json").stdout)["tables"]
    games = list(map(json.loads, (FIXTURE / "export.jsonl").read_text().splitlines()))
    for row in table["rows"]:
        own = [(game, game["seats"].index(row["bot"])) for game in games if row["bot"] in game["seats"]]
        spreads = [game["totals"][seat] - game["totals"][1 - seat] for game, seat in own]
        assert row["mean_spread"] == pytest.approx(sum(spreads) / len(own))
        assert row["mean_score"] == pytest.approx(sum(game["totals"][seat] for game, seat in own) / len(own))
        assert row["win_share"] == pytest.approx(sum(spread > 0 for spread in spreads) / len(own))
    assert [row["bot"] for row in table["rows"]] == ["greedy", "random", "crasher"]
    assert table["rows"][0]["bingos_per_game"] > 0 == table["rows"][1]["bingos_per_game"]


def test_the_built_ins_still_play_the_fixtures_games(tmp_path):
    """If this fails, raise the bot's `revision`."""
    crasher = mock("crasher", "best", "exchange", "1A ZZ", "crash", "pass")
    contest = contest_in(tmp_path, *BUILTINS, crasher, games=6, duplicate=True).run("--jobs", 2)
    assert contest.games() == list(map(json.loads, (FIXTURE / "export.jsonl").read_text().splitlines()))


@pytest.mark.parametrize(
    ("roster", "says"),
    [
        ({"tournaments": [{"hidden": 3}]}, "`hidden`.*auction"),
        ({"tournaments": [{"rounds": 3}]}, "`rounds`.*auction"),
        ({"word_time": "1s"}, "`word_time`.*auction"),
        ({"tournaments": [{"players": 3}]}, "players"),
        ({"bots": ["greedy", "hunter"]}, "hunter.*auction"),
    ],
)
def test_what_belongs_to_the_auction_is_refused_with_the_reason(tmp_path, roster, says):
    bots = [*BUILTINS, {"builtin": "random", "name": "third"}]
    (tmp_path / "arena.yml").write_text(yaml.safe_dump({"game": "crossword", "bots": bots} | roster))
    with pytest.raises(ArenaError, match=says):
        load_roster(tmp_path)


def test_tables_have_two_players_unless_said(tmp_path):
    (tmp_path / "arena.yml").write_text("game: crossword\nwordlist: common\nbots: [greedy, random, kibitzer]")
    roster = load_roster(tmp_path)
    assert [table["players"] for each in roster.tournaments for table in each.tables(GAME, 3)] == [2]


def test_a_list_of_ones_own_keeps_words_of_2_to_15_letters(tmp_path):
    (tmp_path / "own.txt").write_text(f"a\nat\n{'b' * 15}\n{'c' * 16}\n")
    (tmp_path / "arena.yml").write_text("game: crossword\nwordlist: own.txt\nbots: [greedy, random]")
    roster = load_roster(tmp_path)
    assert roster.game is GAME and roster.equipment.words == {"AT", "B" * 15}


@pytest.mark.slow
def test_from_init_to_a_comparison(tmp_path, arena):
    arena("init", ".", "--game", "crossword")
    roster = tmp_path / "arena.yml"
    roster.write_text(roster.read_text().replace("games: 60", "games: 6").replace("time: 1s", "time: 9s"))
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent/lone.py").write_text(
        "from crossword import Player\nclass Lone(Player):\n"
        "    def move(self, state):\n        print('hmm')\n        return state.board.best_play(state.rack)\n"
        "Lone().run()\n"
    )
    arena("submit", "sent/lone.py")
    (table,) = json.loads(arena("run", "--out", "out", "--format", "json").stdout)["tables"]
    faults = {row["bot"]: row["faults"] for row in table["rows"]}
    assert faults == dict.fromkeys(["greedy", "random", "python", "lone"], 0)
    assert "lone had no faults" in arena("logs", "out", "lone").stdout
    assert "hmm" in (tmp_path / "out/logs/lone.log").read_text()
    assert (
        "points of spread" in arena("compare", "greedy", "random", "--game", "crossword", "--seed", 1).stdout
    )


@pytest.mark.slow
def test_a_person_plays(arena):
    shown = arena("play", "human", "greedy", "--seed", 3, input="1a zz\n" + "pass\n" * 99).stdout
    assert "must cover H8" in shown and shown.endswith("greedy wins.\n")


@pytest.mark.slow
def test_a_bot_of_the_other_game_is_told_so(arena):
    arena("new", "bidder", "--lang", "python")
    arena("new", "placer", "--lang", "python", "--game", "crossword")
    for bot, game in (("bidder", "crossword"), ("placer", "auction")):
        told = arena("play", bot, "random", "--game", game, status=2).stderr
        assert f"and this is the {game} game" in " ".join(told.split())


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return contest_in(tmp_path_factory.mktemp("whole"), *BUILTINS, games=40, duplicate=True).run().export()


@pytest.mark.slow
def test_an_interrupted_run_resumes_to_the_same_bytes(tmp_path, whole):
    contest = contest_in(tmp_path, *BUILTINS, games=40, duplicate=True)
    with contest.start("--jobs", 1) as run:
        wait_until(contest.stored)
        run.send_signal(signal.SIGINT)
        run.communicate()
    assert run.returncode == 130 and 0 < contest.stored() < 40
    assert contest.run("--jobs", 2).export() == whole


@pytest.mark.slow
def test_a_cluster_exports_the_same_bytes(tmp_path, whole):
    from tests.run.test_cluster import Cluster

    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)
        cluster.add_worker("worker")
        contest = contest_in(tmp_path / "contest", *BUILTINS, games=40, duplicate=True)
        assert contest.run("--cluster", cluster.address).export() == whole
