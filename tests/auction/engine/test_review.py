from copy import deepcopy

import pytest

from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.verdicts import MissedWord, review_game
from arena.games.auction.record import Auction, GameRecord, Round
from arena.games.auction.tiles import best_word, word_score
from tests.auction.engine.positions import kibitzer, play


def test_a_kibitzers_own_game_has_no_mistakes(leaves, lexicon):
    record = play(lexicon, [lambda _: 4, kibitzer(leaves), lambda _: 9], hidden=2, rounds=3)
    review = review_game(record, 1, lexicon)
    made = [
        (number, place, auction.bids(3)[1])
        for number, played in enumerate(record.rounds, 1)
        for place, auction in enumerate(played.auctions, 1)
        if 1 in auction.bidders
    ]
    assert [(bid.round, bid.auction, bid.advice) for bid in review.bids] == made
    assert review.costliest(5) == review.missed_words == []


@pytest.mark.parametrize(("bid", "share"), [(2, 1), (5, 0.5), (6, 0)])
def test_a_lost_seven_costs_its_worth_less_the_price(lexicon, bid, share):
    auctions = [Auction("E", (0, 1), [bid, 5], 1, 2), Auction("V", (0,), [0], 0, 0)]
    played = Round(["EEQSUZ", "AEINRT"], auctions, ["SEE", None], [3, 0], [103, 98])
    settings = {"players": 2, "hidden": 6, "rounds": 1}
    review = review_game(GameRecord("duel", settings, 0, 0, ["a", "b"], [played]), 0, lexicon)
    contested, alone = review.bids
    assert contested.worth > 40
    assert contested.cost == pytest.approx(share * (contested.worth - 5))
    assert (alone.rival_bid, alone.cost) == (None, 0)
    best = best_word(lexicon, "EEQSUVZ")
    assert review.missed_words == [MissedWord(1, "EEQSUVZ", "SEE", best, word_score(best) - 3)]


def test_a_seat_sees_nothing_of_the_others_concealed_letters_or_words(leaves, lexicon):
    record = play(lexicon, [kibitzer(leaves)] * 3, hidden=3, rounds=2)
    altered = deepcopy(record)
    for played in altered.rounds:
        played.concealed[1:], played.words[1:] = ["???", "???"], [None, None]
    assert list(auctions_seen(leaves, altered, 0)) == list(auctions_seen(leaves, record, 0))
