from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.auction.engine.kibitzer import leave_value
from arena.games.auction.engine.leaves import PRICES, grid_place, rack_number, table_value
from arena.games.auction.engine.market import PriceLevel
from arena.games.words.tiles import BAG, LETTERS
from tests.auction.engine.positions import position


def value(leaves, rack, slack, seen=""):
    bag = Counter(BAG) - Counter(rack + seen)
    unseen = [bag[letter] for letter in LETTERS]
    return leave_value(leaves, rack_number(leaves, rack), slack, 9, grid_place(PRICES, 9), unseen)


@given(st.permutations(BAG), st.integers(0, 6), st.integers(0, 91))
def test_with_no_tiles_seen_a_leave_has_the_tables_value(leaves, tiles, size, slack):
    rack = "".join(tiles[:size])
    expected = table_value(leaves, rack_number(leaves, rack), slack, grid_place(PRICES, 9))
    assert value(leaves, rack, slack) == pytest.approx(expected)


def test_a_rack_loses_value_when_the_tiles_that_it_needs_are_gone(leaves):
    assert value(leaves, "EEQSUZ", 10, seen="E" * 10) < 0.75 * value(leaves, "EEQSUZ", 10)
    assert (
        value(leaves, "QT", 10, seen="UUUU") < value(leaves, "QT", 10) < value(leaves, "QT", 10, seen="VVWW")
    )


def test_the_last_forced_letter_is_valued_exactly(leaves, lexicon):
    seen = "EEEESSSAAO"
    tiles = list((Counter(BAG) - Counter("DEINRT" + seen)).elements())
    expected = sum(value(leaves, "DEINRT" + tile, 0) for tile in tiles) / len(tiles)
    assert value(leaves, "DEINRT", 0, seen) == pytest.approx(expected, abs=0.01)


def test_it_pays_for_a_rare_seven_and_refuses_a_ruinous_letter(leaves):
    def bid(letter, rack):
        return position(letter, rack, *["ABCDGO", "FHIILO", "AIMNOP"]).appraise(leaves).bid

    assert bid("E", "EEQSUZ") > 30 > bid("S", "AEINRT")
    assert bid("Q", "AEINRT") == 0


def test_short_of_points_it_keeps_some_for_later_letters(leaves):
    def bid(points, rack, letter):
        return position(letter, rack, "", "", points=(points, 100, 100)).appraise(leaves).bid

    assert 0 < bid(10, "ER", "S") < min(10, bid(100, "ER", "S"))
    assert bid(10, "EEQSUZ", "E") == 10
    assert bid(0, "EEQSUZ", "E") == 0


def test_in_an_open_duel_it_bids_half_way_to_what_the_rival_would_gain(leaves):
    mine, theirs = (
        position("E", *racks, winnings=5).appraise(leaves)
        for racks in (("CUVW", "EEQSUZ"), ("EEQSUZ", "CUVW"))
    )
    assert mine.win - mine.lose < 5
    assert mine.bid == pytest.approx((mine.win - mine.lose + theirs.win - theirs.lose) / 2, abs=1.5)


def test_a_lone_bidder_bids_nothing(leaves):
    assert position("E", "EEQSUZ", "ABCDGOT").appraise(leaves).bid == 0


def test_the_level_of_prices_follows_the_best_bids_of_the_others():
    def learnt(bids):
        level = PriceLevel(seat=0)
        for _ in range(500):
            level.observe(bids)
        return level.price

    assert learnt([50, 0, None]) < 2 < PriceLevel(0).price < learnt([0, 20, 3])
    assert learnt([0, 20, 3]) == learnt([None, 19, 20])
    assert learnt([7, None, None]) == PriceLevel(0).price
    assert learnt([0, 5000, 0]) == learnt([0, 60, 0])
