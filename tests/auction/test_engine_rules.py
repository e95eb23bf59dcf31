"""The engine under other rules. Its tables are small here, since the set has few letters."""

import json
from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from arena.games.auction.engine.leaves import is_seven, rack_number, spell, table_value
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.engine.verdicts import review_game
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.tile_set import Tile, TileSet
from arena.store.reader import Results

TILES = TileSet(
    "custom",
    (Tile("Z", 2, 100), Tile("A", 5, 1), Tile("E", 90, 0), Tile("S", 9, 2), Tile("T", 8, 7), Tile("Ü", 0, 0)),
    0,
)
_DICE = Random(1)
WORDS = {"ÜA", *("".join(_DICE.choices("AAEEESSTTZ", k=size)) for size in (3, 4, 7, 7, 7) * 8)}
FLAGS = ("--wordlist", "words.txt", "--tiles", "tiles.csv", "--bonus", "1000", "--start-points", "5000")


@pytest.fixture
def files(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(sorted(WORDS)))
    (tmp_path / "tiles.csv").write_text("".join("{},{},{}\n".format(*tile) for tile in TILES.tiles))


@pytest.mark.parametrize("bonus", [0, 1000])
def test_the_table_agrees_with_a_plain_count(bonus):
    lexicon = Lexicon("few", WORDS, HouseRules(TILES, bonus=bonus))
    leaves = load_leaves(lexicon)
    tiles = sorted("".join(letter * min(count, 6) for letter, count in TILES.counts.items()))
    racks = [spell(leaves, number) for number in range(leaves.first_full)]
    assert sorted(racks) == sorted({"".join(some) for size in range(7) for some in combinations(tiles, size)})
    assert bool(leaves.least_seven) == bool(bonus)
    for rack in racks[leaves.first_six :]:
        left, scores = Counter(TILES.bag) - Counter(rack), []
        for letter in left:
            word, full = best_word(lexicon, rack + letter) or "", rack_number(leaves, rack + letter)
            scores.append(word_score(word, lexicon.rules))
            assert table_value(leaves, full, 0, 0.0) == scores[-1]
            assert not bonus or is_seven(leaves, full) == (len(word) == 7)
        mean = fmean(scores, list(left.values()))
        assert table_value(leaves, rack_number(leaves, rack), 0, 0.0) == pytest.approx(mean, abs=0.05)


@pytest.mark.slow
def test_the_built_ins_bid_on_the_scale_of_the_bonus_and_the_coach_agrees(arena, files, tmp_path):
    (tmp_path / "arena.yml").write_text(
        "wordlist: words.txt\ntiles: tiles.csv\nbonus: 1000\nstart_points: 5000\nmove_time: 10s\nseed: 1\n"
        "bots: [kibitzer, champion, {builtin: simulator, settings: {iterations: 30}}, random]\n"
        "tournaments: [{name: t, games: 4, rounds: 4, hidden: [0, 3]}]"
    )
    for table in json.loads(arena("run", "--out", "out", "--format", "json").stdout)["tables"]:
        assert not any(row["faults"] for row in table["rows"])
    with Results(tmp_path / "out") as results:
        lexicon, games = results.equipment, list(results.games())
    for game in games:
        for bot, advice in ("kibitzer", "advice"), ("champion", "champion_advice"), ("simulator", "bid"):
            bids = review_game(game, game.seats.index(bot), lexicon).bids
            assert [each.bid for each in bids] == [getattr(each, advice) for each in bids]
            assert max(each.bid for each in bids) > 100


@pytest.mark.slow
def test_the_commands_take_the_rules(arena, files):
    told = arena(
        "analyze", "--rack", "AEST", "--letter", "Z", "--iterations", "50", "--explain", *FLAGS
    ).stdout
    assert " 5000" in told
    assert "Best leaves" in arena("leaves", *FLAGS).stdout
    assert "needs 1 tile of B, and the bag has none" in arena("leaves", "AB", *FLAGS, status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["leaves", "Ñ"], ["analyze", "--letter", "Ñ"], ["play", "kibitzer", "random"]]
)
def test_a_set_beyond_a_to_z_is_refused_before_any_game(arena, command):
    done = arena(*command, "--wordlist", "common", "--tiles", "spanish", status=2)
    assert "knows only the tiles A to Z, and this set has [CH], [LL], Ñ, [RR]" in " ".join(
        done.stderr.split()
    )
    assert not done.stdout
