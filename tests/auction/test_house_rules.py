"""The referee and its views under other tiles, another bonus and other starting points."""

import json
import re
from random import Random
from statistics import fmean

import pytest

from arena.api import start
from arena.errors import ArenaError
from arena.games.auction.game import GAME
from arena.games.auction.protocol import judge_word
from arena.games.auction.rules import Rules
from arena.games.words.shipped_rules import TILE_SETS
from arena.model.luck import Deal
from arena.players.player import split_tiles
from arena.store.reader import Results
from tests.auction.playing import ODD_RULES, odd_words, play_out
from tests.report.html.conftest import browser, visit  # noqa: F401
from tests.report.html.sample import assert_sound

TILES = {"A": (6, 1), "C": (3, 2), "[CH]": (3, 9), "H": (3, 4), "Ñ": (3, 7), "O": (5, 0), "Q": (0, 5)}
WORDS = ["ACH", "CHA", "AÑO", "CHOCHA", "OCHO", "CAÑA", "HACHA", "OH", "AH", "CAÑOCHAH", "CHACHACAÑO"]
RULES = "wordlist: words.txt\ntiles: tiles.csv\nbonus: 300\nstart_points: 1000000\nmove_time: 10s\nseed: 1\n"


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    rows = [f"{tile},{count},{value}\n" for tile, (count, value) in TILES.items()]
    (tmp_path / "tiles.csv").write_text("".join(rows) + "?,2,0\n")
    bots = "bots: [{builtin: random}, {builtin: face-value}, {builtin: hunter}]\n"
    (tmp_path / "arena.yml").write_text(
        f"{RULES}{bots}tournaments: [{{name: t, players: 3, games: 6, hidden: 2}}]"
    )


@pytest.mark.slow
def test_a_contest_is_played_stored_and_told_by_its_rules(arena, roster):
    (table,) = json.loads(arena("run", "--out", "out", "--format", "json").stdout)["tables"]
    games = list(map(json.loads, arena("export", "out").stdout.splitlines()))
    gains, named = {}, []
    for game in games:
        assert not game["faults"]
        points = [1_000_000] * 3
        for played in game["rounds"]:
            drawn = "".join(played["concealed"] + [sale["letter"] for sale in played["auctions"]])
            assert all(split_tiles(drawn).count(tile) <= TILES[tile][0] for tile in split_tiles(drawn))
            for sale in played["auctions"]:
                points[sale["winner"]] -= sale["price"]
            for seat, word in enumerate(split_tiles(word or "") for word in played["words"]):
                points[seat] += sum(TILES[tile][1] for tile in word) + 300 * (len(word) == 7)
                named.append(word)
            assert played["totals"] == points
        for bot, total in zip(game["seats"], points, strict=True):
            gains.setdefault(bot, []).append((total - 1_000_000) / 10)
    assert any(len(word) == 7 and "[CH]" in word for word in named)
    for row in table["rows"]:
        assert row["points_per_round"] == pytest.approx(fmean(gains[row["bot"]]), abs=0.01)
    told = arena("replay", "out", "0").stdout
    assert "[CH]" in told and max(told + arena("audit", "out").stdout) < "\U00010400"
    refusal = arena("analyze", "out", "0", "--bot", "random", status=2).stderr
    assert "only the tiles A to Z, and this set has [CH], Ñ" in refusal


@pytest.fixture
def report(arena, roster, tmp_path):
    arena("run", "--out", "out")
    arena("report", "out", "--out", "report.html")
    return tmp_path / "report.html"


@pytest.mark.slow
def test_the_report_draws_the_tiles_and_points_in_play(visit, tmp_path):  # noqa: F811
    page = visit()
    assert "1000000 points" in assert_sound(page, "about")
    for fragment in ("bot?name=hunter", "market"):
        text = assert_sound(page, fragment)
        assert "CH" in text and max(text) < "\U00010400"
    with Results(tmp_path / "out") as results:
        played = results.game(0).rounds[0]
    assert_sound(page, "replay?game=0&round=1&step=words")
    seats = page.locator(".seat[data-seat]")
    assert seats.locator(".points").all_inner_texts() == list(map(str, played.totals))
    assert (seats.locator(".tile").count(), seats.locator(".tile.empty").count()) == (21, 0)


@pytest.mark.slow
def test_the_check_fits_its_tables_to_the_bag(arena, roster):
    arena("new", "mine")
    told = arena("check", "mine", "--roster", "arena.yml").stdout
    assert "3 players" in told and "14 players" not in told


def test_a_stored_game_holds_its_rules():
    settings = {"players": 3, "hidden": 2, "rounds": 2}
    played, stored = (GAME.record_type("t", settings, 0, 0, list("abc")) for _ in range(2))
    played.rounds, played.house = play_out(Rules(**settings), 1, odd_words()).rounds, ODD_RULES
    stored.unpack(played.packed())
    assert stored == played


def test_a_word_is_judged_in_tiles():
    tiles = TILE_SETS["spanish"]
    rack, words = tiles.read("ACHOÑ[CH]"), {tiles.read("[CH]AÑO")}
    assert judge_word("[ch]año".encode(), rack, words, tiles) == (*words, None)
    assert judge_word("CHAÑO".encode(), rack, words, tiles)[0] is None
    assert "rack ACHOÑ[CH]" in judge_word(b"[LL]A", rack, words, tiles)[1].detail
    assert judge_word("ß".encode(), "SS", {"SS"})[0] is None


def test_a_state_takes_the_moves_that_it_lists():
    state, dice, seen = GAME.new_state(GAME.table_settings(2), odd_words(), Deal(1, "t", 3, 0)), Random(1), ""
    assert state.scores() == [7, 7]
    sizes = len(state.features(0)), len(state.actions(0))
    while seats := state.to_move():
        assert (len(state.features(seats[0])), len(state.actions(seats[0]))) == sizes
        moves = {seat: dice.choice(state.legal_moves(seat)) for seat in seats}
        seen += " ".join([state.observation(0), *moves.values(), state.casual_move(seats[0], dice)])
        state.apply(moves)
    assert re.search(r"\w\[L·L\]", seen) and max(seen) < "\U00010400"


def test_a_table_must_fit_the_bag():
    assert start("auction", tiles="french", start_points=5).scores() == [5, 5]
    with pytest.raises(ArenaError, match="a table of 4 needs 28 tiles, and the set has only 23"):
        GAME.new_state(GAME.table_settings(4), odd_words(), Deal(1, "t", 3, 0))
