from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from arena.games.auction.draw import Draw
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState, settle
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import BAG
from arena.model.luck import Deal
from tests.auction.playing import PAIRS, play_out, rules


@given(rules, st.integers(0, 2**64))
@example(Rules(14, 0, 2), 1)
@example(Rules(2, 7, 2), 1)
def test_tiles_and_points_are_conserved_and_full_racks_do_not_bid(rules, seed):
    game = play_out(rules, seed)
    points = [100] * rules.players
    for played in game.rounds:
        assert len(played.auctions) == rules.players * (7 - rules.hidden)
        assert {len(letters) for letters in played.concealed} == {rules.hidden}
        assert {len(rack) for rack in played.racks()} == {7}
        drawn = Counter("".join(played.racks()))
        assert drawn == Counter(BAG) if rules.players == 14 else drawn <= Counter(BAG)
        for before, auction in enumerate(played.auctions):
            assert list(auction.bidders) == [
                s for s, rack in enumerate(played.racks(before)) if len(rack) < 7
            ]
            points[auction.winner] -= auction.price
            assert min(points) >= 0
        points = [held + score for held, score in zip(points, played.scores, strict=True)]
        assert played.totals == points


@given(st.lists(st.integers(0, 5), min_size=1, max_size=14), st.integers(0, 2**64))
def test_the_highest_bid_wins_and_pays_the_highest_of_the_others(amounts, tie_break):
    place, price = settle(amounts, tie_break)
    assert amounts[place] == max(amounts)
    assert price == max(amounts[:place] + amounts[place + 1 :], default=0)


def test_ties_fall_evenly_among_the_tied():
    wins = Counter(settle([4, 1, 4, 4], number)[0] for number in Draw(Deal(1, "t", 0, 0)).tie_breaks(1, 9000))
    assert wins.keys() == {0, 2, 3} and all(2850 < count < 3150 for count in wins.values())


def test_a_player_with_no_points_still_fills_its_rack_for_nothing():
    game = GameState(Rules(2, 0, 1), PAIRS, Draw(Deal(1, "t", 0, 0)))
    broke = game.sell([100, 100]).winner
    while game.bidders:
        game.sell([0 if seat == broke else 1 for seat in game.bidders])
    assert (game.points[broke], len(game.racks[broke]), game.points[1 - broke]) == (0, 7, 100)


@pytest.mark.parametrize(
    ("word", "score"), [("RETAINS", 57), ("STAIR", 5), ("TEST", 0), ("NASTIER", 0), (None, 0)]
)
def test_a_word_scores_only_if_it_is_listed_and_in_the_rack(word, score):
    game = GameState(Rules(2, 7, 1), Lexicon("few", {"RETAINS", "STAIR", "TEST"}), Draw(Deal(1, "t", 7, 0)))
    game.racks[0] = "AEINRST"
    assert game.score([word, None]).totals == [100 + score, 100] and game.over


def test_the_tiles_are_scrabbles():
    assert (len(BAG), sum(map(word_score, BAG)), word_score("QUIZ")) == (98, 187, 22)


def test_moves_out_of_turn_are_refused():
    game = GameState(Rules(2, 6, 1), Lexicon("none", ()), Draw(Deal(1, "t", 6, 0)))
    for move in (lambda: game.apply({0: "1"}), lambda: game.score([None, None]), lambda: game.sell([1])):
        with pytest.raises(ValueError):
            move()


def test_the_best_word_is_the_highest_scoring():
    lexicon = Lexicon("few", ["AT", "TAX", "STAIR", "ZOO"])
    assert [best_word(lexicon, rack) for rack in ("AIRSTXZ", "BBCCDDF")] == ["TAX", None]
