import base64

import pytest

from arena.errors import ArenaError
from arena.games.words import registry
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.shipped_rules import TILE_SETS

GCG = """#player1 ann Ann <b>Example</b>
#player2 bo Bo
>ann: EKNOORS 8H SNOOKER +82 82
#note A good start,
and a second line.
>ann: (challenge) +5 87
>bo: AADIQTU K5 QAT. +26 26
>bo: AADIQTU -- -26 0
>ann: -3 +0 87
>bo: AADIQTU K6 QU.TA +14 14
>bo: (time) -10 4
#rack1 AEI
"""


def drop(board, text, **chosen):
    board.open("gcg", base64.b64encode(text.encode()).decode(), **chosen)


def test_tiles_on_squares_are_scored_or_refused_with_the_reason(board):
    board.play("8h cat")
    assert board.call("preview", typed="K8=S")["label"] == "8H CATS"
    assert board.call("preview", typed="I7=b I9=T")["score"] == 3
    assert "CATZ, which is not on the word list" in board.call("preview", typed="K8=Z")["phony"]
    wrong = {
        "A1=A B1=T": "touches no tile",
        "K8=S L9=O": "one row",
        "K8=S M8=O": "L8, which is empty",
        "Z=": "H8=A",
    }
    for typed, reason in wrong.items():
        with pytest.raises(ArenaError, match=reason):
            board.call("preview", typed=typed)


def test_a_rack_may_be_partial_and_its_leave_is_carried_on(board):
    board.edit("rack", "qv c")
    with pytest.raises(ArenaError, match="only CQV and 4 tiles more"):
        board.play("8H CASTLE")
    board.play("8H CAT", "exchange 3")
    assert (board.scene["rack"], board.scene["missing"]) == (["Q", "V"], 5)
    with pytest.raises(ArenaError, match="2 tiles of Q"):
        board.play("H8 CQQ")


def test_a_correction_keeps_the_later_turns_or_changes_nothing(board):
    board.play("8H CAT", "J8 TOE")
    board.go(0)
    with pytest.raises(ArenaError, match=r"Turn 2: .* J8, which is empty"):
        board.edit("correct", "8F CAT")
    board.edit("correct", "8H CAD")
    assert board.moves == ["8H CAD", "J8 DOE"] and board.scene["turns"][1]["total"] == 6
    board.edit("undo")
    assert board.moves == ["8H CAT", "J8 TOE"]


def test_a_variation_leaves_the_game_and_both_outlast_a_restart(board, restart):
    board.play("8H CAT", "J8 TOE")
    board.go(1)
    board.call("note", note="Why not the hook?")
    board.play("8H CATS")
    board = restart()
    assert board.moves == ["8H CAT", "8H CATS"]
    board.scene = board.call("go", at=board.scene["fork"], end=board.scene["fork"])
    assert board.moves == ["8H CAT", "J8 TOE"] and board.scene["note"] == "Why not the hook?"
    board.play("8H CATS")
    board.edit("promote")
    assert board.scene["fork"] is None and board.scene["turns"][1]["others"][0][1] == "J8 TOE"


def test_challenges(board):
    board.play("8H CAT")
    board.edit("reward")
    board.play("8H CATZ")
    board.edit("withdraw")
    assert board.scene["totals"] == [15, 0] and "Z" not in board.scene["board"]
    board.play("pass")
    with pytest.raises(ArenaError, match="Only a play"):
        board.edit("withdraw")


def test_six_passes_end_the_game_and_cost_the_racks(board):
    for rack in ("AAAAAAQ", "EEEEEEE"):
        board.edit("rack", rack)
        board.play("pass")
    board.play(*["pass"] * 4)
    assert board.scene["over"] and board.scene["totals"] == [-16, -7]
    with pytest.raises(ArenaError, match="over"):
        board.play("pass")


def test_gcg_comes_back_with_all_that_it_had(board):
    drop(board, GCG)
    first, saved = board.scene, board.call("gcg")
    assert first["totals"] == [87, 4] and first["players"] == ["Ann <b>Example</b>", "Bo"]
    assert "#note A good start, and a second line.\n" in saved and " -3 +0 87" in saved
    drop(board, saved)
    assert [board.scene[key] for key in ("turns", "players", "cgp")] == [
        first[key] for key in ("turns", "players", "cgp")
    ]


def test_a_file_that_is_opened_again_has_ones_changes(board, restart):
    drop(board, GCG)
    board.play("pass")
    drop(board := restart(), GCG)
    assert len(board.moves) == 5
    board.edit("undo")
    assert len(board.moves) == 4


def test_the_page_names_no_file(board, tmp_path):
    (words := tmp_path / "words.txt").write_text("CAT\n")
    for attempt in (
        lambda: board.open("empty", wordlist=str(words)),
        lambda: board.open("empty", tiles=str(words)),
        lambda: drop(board, f"#lexicon {words}\n{GCG}"),
        lambda: board.call("go", game="../words"),
    ):
        with pytest.raises(ArenaError, match=r"no wordlist|no tiles|does not have|is not in"):
            attempt()
    with pytest.raises(ArenaError, match=r"^The file, line 1"):
        drop(board, "hello")


def test_another_board_and_a_position(board):
    board.open("empty", board="super")
    board.play("K11=A L11=T")
    board.edit("rack", "AB")
    cgp = board.scene["cgp"]
    board.open("cgp", cgp)
    assert board.scene["rules"]["size"] == 21 and board.scene["cgp"] == cgp
    with pytest.raises(ArenaError, match="began at a position"):
        board.call("gcg")


def test_tiles_of_several_letters(board, tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_DATA", str(tmp_path))
    tiles = TILE_SETS["spanish"]
    registry.add("corto", Lexicon("corto", [tiles.read("[CH]ICO")], HouseRules(tiles)), None)
    board.open("empty", wordlist="corto")
    board.edit("rack", "[ch]ico")
    board.play("H8=[CH] I8=I J8=C K8=O")
    assert board.moves == ["8H [CH]ICO"] and "[CH]" in board.scene["board"]
    drop(board, board.call("gcg"))
    assert board.moves == ["8H [CH]ICO"] and not board.scene["turns"][0]["phony"]


def test_a_lone_blank_stays_one(board):
    board.play("8H CAT", "8H ...s")
    board.go(1)
    assert [move["text"] for move in board.call("moves") if move["own"]] == ["8H CATs"]
