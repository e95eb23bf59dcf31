import json

import pytest

from tests.own_games.contests import RULES

AUCTION = "play", "human", "hunter", "--wordlist", "common", "--rounds", 1, "--hidden", 5, "--seed", 3
BIDS = ["9\n", "0\n", "7\n", "2\n", "\n", "\n"]


def moves(done):
    """What the game showed, without the prompts."""
    return [line for line in done.stdout.splitlines() if not line.startswith("    ")]


@pytest.mark.slow
def test_a_game_that_was_left_goes_on_as_if_it_had_not_been(arena, tmp_path):
    whole = arena(*AUCTION, input="".join(BIDS))
    left = arena(*AUCTION, input=f"{BIDS[0]}/save kept.html\n{BIDS[1]}quit\n")
    assert "--save kept.html" in left.stderr and not (tmp_path / "kept.html").exists()
    resumed = arena(*AUCTION[:-2], "--save", "kept.html", input="".join(BIDS[2:]))
    assert moves(resumed) == moves(whole)
    assert [path.name for path in tmp_path.iterdir()] == ["kept.html"]
    assert '"seats":[0,1]' in (tmp_path / "kept.html").read_text()
    assert "kept.html exists" in arena(*AUCTION, "--save", "kept.html", status=2).stderr


def test_a_saved_game_is_never_mixed_with_another_or_overwritten(arena, tmp_path):
    arena(*AUCTION, "--save", "kept.json", input="9\n", status=130)
    kept = json.loads((tmp_path / "kept.json").read_text())
    assert [turn[0] for turn in kept["turns"]] == ["9"]
    assert "other settings" in arena(*AUCTION, "--rounds", 2, "--save", "kept.json", status=2).stderr
    (tmp_path / "kept.json").write_text(json.dumps(kept | {"turns": [["900", "1"]]}))
    assert "damaged at round 1, auction 1" in arena(*AUCTION, "--save", "kept.json", status=2).stderr
    (tmp_path / "notes.json").write_text("[1]")
    assert "is not a saved game" in arena(*AUCTION, "--save", "notes.json", status=2).stderr
    assert (tmp_path / "notes.json").read_text() == "[1]"


def test_the_auctions_hint_and_unseen_tiles(arena):
    shown = arena(*AUCTION, "--wordlist", "standard", input="/hint\nunseen\n/what\n/quit\n").stdout
    assert "The kibitzer bids" in shown and "92 tiles unseen: " in shown and "/save FILE or /quit" in shown


def test_the_boards_hint_unseen_tiles_and_unfinished_gcg(arena, tmp_path):
    play = "play", "human", "random", "--game", "crossword", "--wordlist", "common", "--seed", 3
    shown = arena(*play, "--save", "game.gcg", input="hint\nunseen\npass\nquit\n").stdout
    assert "The kibitzer likes " in shown and "93 tiles unseen: " in shown
    turns = [line for line in (tmp_path / "game.gcg").read_text().splitlines() if line.startswith(">")]
    assert [line.split(":")[0] for line in turns] == [">human", ">random"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--browser"], "write `human`"),
        (["--no-open"], "go with --browser"),
        (["--save", "a.gcg"], ".json or .html"),
    ],
)
def test_flags_that_cannot_apply_are_refused(arena, flags, said):
    assert said in arena("play", "random", "random", "--game", RULES / "nim.py", *flags, status=2).stderr
