from dataclasses import replace
from itertools import pairwise
from math import log
from statistics import fmean

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.history import moments_of
from arena.games.crossword.engine.inference import Inference, likely_leaves, why_silent
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Exchange, Play
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import without
from tests.crossword.playing import common, played


def after(move, rack="EEIOOUV"):
    start = Position()
    return start.after(judge(start.board, move, bag=86), rack)


def by_tile(answer):
    return {row["tile"]: (row["chance"], row["by_luck"]) for row in answer["tiles"]}


def test_whoever_missed_a_bingo_probably_had_none(crossword):
    answer = crossword("infer", "--after", "8H PLAYER", "--rack", "EEIOOUV", "--top", 0)
    tiles = by_tile(answer)
    assert answer["exact"] and sum(one["chance"] for one in answer["leaves"]) == pytest.approx(1)
    assert tiles["S"][1] == pytest.approx(4 / 87) and tiles["S"][0] < tiles["S"][1] / 4
    assert {one["leave"]: one["chance"] for one in answer["leaves"]}["S"] == pytest.approx(tiles["S"][0])
    assert "What the rival kept after 8H PLAYER" in crossword(
        "infer", "--after", "8H PLAYER", "--rack", "E", as_json=False
    )


def test_a_sample_agrees_with_the_whole(kibitzer):
    whole, sample = (Inference(kibitzer, after("8G FAWN"), tries=tries) for tries in (4000, 3000))
    assert whole.is_exact and not sample.is_exact
    exact = {tile: chance for tile, chance, _ in whole.tiles()}
    assert {tile: chance for tile, chance, _ in sample.tiles()} == pytest.approx(exact, abs=0.05)


def test_an_exchange_keeps_good_tiles_and_its_own_are_not_seen(kibitzer):
    first, second = (Inference(kibitzer, after(f"exchange {tiles}"), tries=600) for tiles in ("QUVW", "AEST"))
    assert first.tiles() == second.tiles() and {len(leave) for leave in first.chances} == {3}
    rows = {tile: chance / luck for tile, chance, luck in first.tiles()}
    assert rows["E"] > 1 > 0.5 > rows["Q"]


def test_tiles_that_the_rival_has_shown_are_in_every_leave(kibitzer):
    leaves = likely_leaves(kibitzer, replace(after("8G FAWN"), rival="Q"), 0, 50)
    assert len(leaves) == 50 and all("Q" in leave and len(leave) == 3 for leave in leaves)


def test_a_bingo_or_no_move_tells_nothing(crossword):
    assert crossword("infer", "--after", "8H PLAYERS", "--rack", "E") == {"tiles": [], "leaves": []}
    assert "kept no tile" in crossword.notes
    with pytest.raises(ArenaError, match="last move is not known"):
        crossword("infer", "--rack", "E")


def test_simulate_infers_unless_told_not_to(crossword):
    flags = (
        "--after",
        "8H PLAYER",
        "--rack",
        "EEIOOUV",
        "--move",
        "exchange V",
        "--iterations",
        600,
        "--plies",
        1,
    )
    inferred, dealt = (crossword("simulate", *flags, *more)["candidates"][0] for more in ([], ["--no-infer"]))
    assert inferred["plies"][0] < dealt["plies"][0]


@pytest.mark.slow
def test_the_true_leaves_of_a_greedy_player_get_more_weight_than_luck(kibitzer):
    lifts = []
    for number in range(8):
        moments = moments_of(played(number).turns, common().rules)
        for before, (_, position, *_) in pairwise(moments):
            assert (position.last.exchanged > 0) == isinstance(before.move, Exchange)
            if isinstance(before.move, Play) and not why_silent(position):
                kept = without(before.position.rack, before.move.tiles)
                lifts.append(Inference(kibitzer, position, tries=300).lift(kept))
    assert len(lifts) > 100 and fmean(map(log, lifts)) > 0.1
