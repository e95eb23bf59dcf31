import hashlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games.crossword.moves import PASS, Exchange
from arena.games.crossword.state import GameState
from arena.games.crossword.tiles import as_tiles, full_bag
from arena.games.words.house_rules import USUAL
from arena.games.words.lexicon import Lexicon
from tests.crossword import twin
from tests.crossword.playing import common, deal, played


def documented_numbers(purpose, part, count):
    """As docs/crossword/README.md has it."""
    lines = f"seven-letter-word/1\n2026\n{purpose}\nleague\n0\n{part}"
    digest = hashlib.shake_256(lines.encode()).digest(8 * count)
    return [int.from_bytes(digest[8 * n : 8 * n + 8]) for n in range(count)]


def test_the_bag_and_an_exchange_follow_the_documented_hash():
    tiles = [*sorted(full_bag(USUAL).strip("?")), "?", "?"]
    bag = [tiles.pop(number % len(tiles)) for number in documented_numbers("bag", 0, 100)]
    state = GameState(Lexicon("none", ()), deal(0))
    assert [*state.racks, state.bag] == [
        "".join(part) for part in (sorted(bag[:7]), sorted(bag[7:14]), bag[14:])
    ]

    state.make(PASS)
    old, new, bag = state.racks[1], bag[14:17], bag[17:]
    for tile, number in zip(old[:3], documented_numbers("return", 2, 3), strict=True):
        bag.insert(number % (len(bag) + 1), tile)
    state.make(Exchange(old[:3]))
    assert (state.racks[1], state.bag) == ("".join(sorted([*old[3:], *new])), "".join(bag))


def test_vectors_that_stored_games_depend_on():
    state = GameState(Lexicon("none", ()), deal(0))
    assert state.racks == ["DFGITUY", "EEEEOQS"]
    assert (
        state.bag == "VENPACEENTIAMTALMXTAAAONRDAEONBEUDR?UAWSRZFRIGOIHOLIABHJUSE?ILTOGOYWRVREDENPCOSILTNIIK"
    )
    state.make(Exchange(state.racks[0]))
    assert state.racks[0] == "ACEENPV"
    assert (
        state.bag == "ENTIAMTALMIXTAAAONURDAEONBEUDR?TUAWSRZFRIGOIHOLIABHJUSE?IGFLTOGYOYWRVREDENPCOSILTNIDIK"
    )


@settings(max_examples=6)
@given(st.integers(0, 5))
def test_no_tile_is_lost_and_the_totals_are_the_twins(number):
    record, state, totals = played(number), GameState(common(), deal(number)), [0, 0]
    for seat, _, move in record.turns:
        assert not state.over and seat == state.seat
        before = twin.tiles_of(state.board.rows)
        state.make(move)
        if new := dict(twin.tiles_of(state.board.rows).items() - before.items()):
            totals[seat] += twin.result(before, new, common().words)[1]
        assert Counter(as_tiles("".join(state.board.rows)) + state.bag + "".join(state.racks)) == Counter(
            full_bag(USUAL)
        )
        assert not state.bag or list(map(len, state.racks)) == [7, 7]
    for seat, (own, rival) in enumerate([state.racks, state.racks[::-1]]):
        totals[seat] += 2 * twin.worth(rival) if not own else -twin.worth(own) if rival else 0
    assert state.over and state.totals == record.totals == totals


def test_going_out_gains_twice_the_rivals_rack():
    state = GameState(Lexicon("few", {"SNOOKER"}), deal(0), bag="EKNOORS" + "?AAAAQV")
    state.make(state.judge("8H SNOOKER"))
    assert (state.over, state.totals) == (True, [82 + 2 * 18, 0])
    with pytest.raises(ValueError, match="over"):
        state.make(PASS)


def test_six_turns_without_a_tile_end_it_and_a_play_of_no_score_is_not_one():
    state = GameState(Lexicon("few", {"AT"}), deal(0), bag="AAAAAAQ" + "??EEEEE" + "I" * 9)
    for text in ["pass"] * 5 + ["8H at"] + ["pass"] * 3 + ["exchange E", "pass"]:
        state.make(state.judge(text))
    assert (state.over, state.scoreless, state.totals) == (False, 5, [0, 0])
    state.make(PASS)
    assert (state.over, state.totals) == (True, [-16, -7])
