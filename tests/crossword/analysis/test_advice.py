import json

import pytest

from arena.errors import ArenaError
from arena.games.crossword.analysis import advice
from arena.games.crossword.analysis.practice import LEVELS
from arena.games.words import offensive
from tests.crossword.analysis.test_entry import drop


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 5)
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    for name, value in {"ITERATIONS": 64, "REVIEW_ITERATIONS": 0, "SEARCH_SECONDS": (0.2,)}.items():
        monkeypatch.setattr(advice, name, value)


def play_until(board, is_far_enough):
    board.open("practice", "kibitzer")
    while not (board.scene["over"] or is_far_enough(board.scene)):
        board.play(board.call("moves")[0]["text"])


def test_ones_own_move_joins_the_list_and_the_simulation(board):
    board.edit("rack", "EKNOORS")
    moves = board.call("moves", own=["8H NO"])
    assert moves[0]["label"].endswith("SNOOKER") and (moves[-1]["label"], moves[-1]["own"]) == ("8H NO", True)
    *_, found = board.findings("simulate", own=["8H NO"])
    best, worst = found["moves"][0], found["moves"][-1]
    assert best["low"] < best["valuation"] < best["high"] and worst["label"] == "8H NO"


def test_a_simulation_stops(board, monkeypatch):
    monkeypatch.setattr(advice, "ITERATIONS", 10**9)
    board.edit("rack", "EKNOORS")
    job = board.call("start", kind="simulate")
    assert not board.call("news", job=job, version=0)["done"]
    board.call("stop", job=job)
    assert board.call("news", job=job)["done"]


def test_an_offensive_word_is_starred_out(board, monkeypatch):
    monkeypatch.setattr(offensive, "_listed", lambda: {"SNOOKER"})
    board.edit("rack", "EKNOORS")
    moves = board.call("moves")
    assert "SNOOKER" not in json.dumps(moves) and {letter for _, letter in moves[0]["tiles"]} == {"*"}


@pytest.mark.parametrize("level", LEVELS)
def test_practice_hides_the_rival_and_takes_back(board, restart, level):
    board.open("practice", level)
    first = board.scene
    assert first["turns"][0]["rack"] == "" and len(first["rack"]) == 7
    with pytest.raises(ArenaError, match="rival's tiles"):
        board.call("gcg")
    board.play(board.call("moves")[0]["text"])
    board = restart()
    assert len(board.moves) == 3
    board.edit("take back")
    assert board.scene["cgp"] == first["cgp"]


def test_a_practice_game_ends_in_a_review_with_puzzles_and_a_file(board):
    play_until(board, lambda scene: scene["turn"] > 2)
    board.play("pass")
    board.edit("stop")
    *_, verdicts = board.findings("review")
    assert verdicts[3]["mistake"] == "lost turn" and verdicts[3]["reason"]
    board.go(3)
    assert board.call("attempt", typed="pass")["loss"] > 0
    assert board.call("attempt", typed=verdicts[3]["best"]["text"])["loss"] == 0


@pytest.mark.slow
def test_an_endgames_line_ends_as_it_says(board):
    play_until(board, lambda scene: not scene["bag"])
    board.edit("stop")
    *_, found = board.findings("solve")
    board.play(*(move["text"] for move in found["line"]))
    rival, own = totals = board.scene["totals"]
    assert board.scene["over"] and own - rival == found["final"]
    drop(board, board.call("gcg"))
    board.go(-1)
    assert board.scene["totals"] == totals and not board.scene["notes"]


@pytest.mark.slow
def test_the_last_draws_and_the_likely_leaves(board, monkeypatch):
    monkeypatch.setattr(advice, "INFERENCE_TRIES", 200)
    play_until(board, lambda scene: not scene["bag"])
    board.edit("stop")
    board.go(2)
    (found,) = board.findings("infer")
    assert found["leaves"] and all(0 <= chance <= 1.001 for _, chance, _ in found["kept"])
    while not 0 < board.scene["bag"] <= 4:
        board.go(board.scene["turn"] + 1)
    *_, found = board.findings("solve")
    assert found["prospects"][0]["draws"]
