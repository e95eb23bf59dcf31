from itertools import combinations
from statistics import fmean

import pytest

from arena.games.auction.engine.open_duel import Winnings, fair_price
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.tiles import BAG
from tests.auction.engine.positions import position


def filled_at_random(lexicon, rack):
    tiles = list(BAG)
    for letter in rack:
        tiles.remove(letter)
    words = (best_word(lexicon, rack + "".join(more)) for more in combinations(tiles, 7 - len(rack)))
    return fmean(word_score(word) if word else 0 for word in words)


@pytest.mark.parametrize("letter", "SQ")
def test_the_fair_price_is_the_mean_gain_of_racks_filled_at_random(leaves, lexicon, letter):
    racks = ["AEINRT", "DEGOU"]
    gains = [filled_at_random(lexicon, rack + letter) - filled_at_random(lexicon, rack) for rack in racks]
    assert fair_price(leaves, racks, letter) == pytest.approx(fmean(gains), abs=0.01)


@pytest.mark.parametrize(
    ("bids", "winnings"),
    [
        ([30, 1], lambda fair: fair - 1),
        ([30, 40], lambda fair: 30 - fair),
        ([0, 40], lambda fair: -fair),
        ([3, 3], lambda fair: 0),
        ([3, None], lambda fair: 0),
    ],
)
def test_winnings_are_counted_against_the_fair_price(leaves, bids, winnings):
    racks, counted = ["AER", "IN"], Winnings(leaves, 0, 2, 0)
    fair = fair_price(leaves, racks, "S")
    counted.observe(racks, "S", bids)
    assert counted.points == pytest.approx(winnings(fair))
    advice = position("S", *racks, winnings=counted.points).appraise(leaves)
    assert advice.is_fair == (winnings(fair) <= 0) == ((advice.worth, advice.bid) == (fair, round(fair)))


@pytest.mark.parametrize(("players", "hidden"), [(2, 1), (3, 0)])
def test_other_tables_have_no_fair_price(leaves, players, hidden):
    assert not position("S", *["AER"] * players, hidden=hidden).appraise(leaves).is_fair
