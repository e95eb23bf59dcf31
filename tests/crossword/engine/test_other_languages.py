"""Files, commands and bots under other tiles."""

from dataclasses import replace

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.formats.cgp import cgp_variant, read_cgp, write_cgp
from arena.games.crossword.engine.formats.gcg import Gcg
from arena.games.crossword.engine.formats.racks import read_rack
from arena.games.crossword.engine.leaves import expanded
from arena.games.crossword.engine.model import shipped_model
from arena.games.words import registry
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from tests.contest import Contest
from tests.crossword.playing import common

SPANISH, CATALAN = HouseRules(TILE_SETS["spanish"]), HouseRules(TILE_SETS["catalan"])
SUPER = {"tiles": "super", "board": "super"}
ROWS = "15/15/15/15/15/15/15/7[CH]O[rr]O4/15/15/15/15/15/15/15"


@pytest.fixture(autouse=True)
def no_added_lists(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_DATA", str(tmp_path / "data"))


@pytest.fixture
def gcg(tmp_path):
    def read(text):
        (tmp_path / "game.gcg").write_text(text, "utf-8")
        return Gcg(tmp_path / "game.gcg")

    return read


@pytest.mark.parametrize(
    ("heading", "keys"),
    [
        ("#lexicon CSW24", {}),
        ("#lexicon FRA20", {"tiles": "french"}),
        ("#lexicon FILE2017\n#tile-distribution Spanish\n#tile [CH] [ch]", {"tiles": "spanish"}),
        ("#lexicon RD28\n#tile-distribution english", {"tiles": "english"}),
        ("#board-layout SuperCrosswordGame", SUPER),
        ("#game-type classic_super\n#tile-distribution english_super", SUPER),
        ("#board-layout standard21\n#tile-distribution french", {"tiles": "french", "board": "super"}),
        (
            "#title t, game 0; a bonus of 1,000\n#description Word list: common\n#board-layout super",
            {"tiles": "english", "board": "super", "bonus": "1000"},
        ),
    ],
)
def test_a_gcg_file_tells_its_rules(gcg, heading, keys):
    assert gcg(heading).variant.keys({}) == keys


@pytest.mark.parametrize(
    ("heading", "message", "flag"),
    [
        ("#tile-distribution swedish", "line 1: it gives the tiles as `swedish`.* --tiles FILE", "tiles"),
        ("#board-layout custom", "line 1: it gives the board as `custom`.* --board FILE", "board"),
        ("#lexicon RD28\n#board-layout SuperCrosswordGame", "line 2: .* `german_super`", "tiles"),
    ],
)
def test_rules_that_we_do_not_have_need_a_flag(gcg, heading, message, flag):
    with pytest.raises(ArenaError, match=message):
        gcg(heading).variant.keys({})
    assert gcg(heading).variant.keys({flag: "own.txt"})[flag] == "own.txt"


@pytest.mark.parametrize("marks", ["[]", "||"])
def test_tiles_of_several_letters_are_read_in_brackets_or_bars(gcg, marks):
    game = ">a: ?[CH]EOOÑS 8H [CH]O[rr]O +14 14\n>b: A[LL]EGOST -[LL]G +0 0\n#rack1 [LL]AEÑS\n"
    history = gcg(game.translate(str.maketrans("[]", marks))).history(SPANISH)
    assert write_cgp(history.upcoming) == f"{ROWS} AESÑ[LL]/ 14/0 1 ld spanish;"
    assert not history.notes


@pytest.mark.parametrize("typed", ["[QU][L·L]AÇ", "qu l·l a ç", "|QU||L·L|AC\u0327", "[Qu]L·LAÇ"])
def test_a_rack_is_the_same_however_its_tiles_are_marked(typed):
    assert CATALAN.tiles.written(read_rack(typed, "here", CATALAN)) == "AÇ[L·L][QU]"


def test_a_tile_of_another_set_names_that_set():
    with pytest.raises(ArenaError, match=r"`Ż` is not a tile.* --tiles polish"):
        read_rack("AŻ", "here", USUAL)


@pytest.mark.parametrize(
    ("text", "rules", "keys"),
    [
        (
            f"{ROWS} AÑ[LL]/ 14/0 0 ld spanish; bb 35;",
            replace(SPANISH, bonus=35),
            {"tiles": "spanish", "bonus": "35"},
        ),
        (
            "21/" * 10 + "10AT9" + "/21" * 10 + " ????QQZ/ 0/4 0 bdn SuperCrosswordGame; ld english_super;",
            HouseRules(TILE_SETS["super"], BOARDS["super"]),
            SUPER,
        ),
    ],
)
def test_a_cgp_line_keeps_its_rules(text, rules, keys):
    assert cgp_variant(text, "here").keys({}) == keys
    assert write_cgp(read_cgp(text, "here", rules)) == text


def test_a_set_that_cannot_fill_two_racks_is_refused(crossword, tmp_path):
    (tmp_path / "few.csv").write_text("A,3,1\nT,3,1\n")
    with pytest.raises(ArenaError, match="needs 14 tiles, and the set has only 6"):
        crossword("leaves", "A", "--tiles", "few.csv")


def test_an_unknown_list_says_how_to_add_it(crossword):
    with pytest.raises(ArenaError, match="`arena words add FILE2017 FILE --tiles spanish`"):
        crossword("moves", "--cgp", f"{ROWS} A/ 0/0 0 lex FILE2017;", wordlist=None)


def test_a_name_chooses_an_added_list_with_its_leaves(crossword, tmp_path):
    (tmp_path / "own.csv").write_text("Q,77\n")
    registry.add("Club7", common(), tmp_path / "own.csv")
    cgp = "15/" * 14 + "15 ATQ/ 0/0 0 lex CLUB7;"
    best = crossword("moves", "--cgp", cgp, wordlist=None)["moves"][0]
    assert (best["leave"], best["leave_value"]) == ("Q", 77)


def test_leaves_follow_the_short_words_of_the_list(kibitzer):
    """The shipped model was learnt with QI and ZA, which `common` lacks."""
    shipped = expanded(kibitzer.core, shipped_model(), kibitzer.tables)
    assert {"QI", "ZA"}.isdisjoint(common().words)
    assert all(kibitzer.leaves.value(leave) < shipped.value(leave) - 1.5 for leave in ("IQ", "AZ"))


@pytest.mark.slow
def test_the_built_ins_learn_other_tiles_and_play_them_without_a_fault(crossword, tmp_path):
    bots = "kibitzer", {"builtin": "simulator", "settings": {"iterations": 16, "candidates": 4, "plies": 1}}
    contest = Contest(tmp_path).write(
        *bots,
        game="crossword",
        wordlist="common",
        tiles="spanish",
        bonus=35,
        tables=[{"name": "t", "games": 4}],
    )
    games = contest.run().games()
    moves = [turn["move"] for game in games for turn in game["turns"]]
    assert not any(game["faults"] for game in games) and any("[" in move for move in moves)
    assert min(min(game["totals"]) for game in games) > 150
    review = crossword("review", "out", 0, "--iterations", 0, wordlist=None)
    assert [turn["move"] for turn in review["turns"]] == [turn["move"] for turn in games[0]["turns"]]
    flags = "--tiles", "spanish", "--bonus", 35
    answer = crossword("leaves", "?[RR]Ñ", "--top", 1, *flags)
    assert answer["best"][0]["leave"] == "?" and answer["worst"][1]["leave"] == "Ñ[RR]"
