from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.auction.engine.leaves import (
    PRICES,
    SLACKS,
    grid_place,
    is_seven,
    rack_number,
    seven_root,
    spell,
    table_value,
)
from arena.games.auction.engine.market import forced_chance, rival_ceiling
from arena.games.auction.engine.ranking import extremes
from arena.games.auction.engine.solver.build import write_leaves
from arena.games.auction.engine.table_file import TABLE_VERSION, Stakes, map_leaves
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import BAG, LETTERS, VALUES

SMALL_BAG = Counter("AAEEEQRRSTT")
# ZEST and ASSESS need tiles that this bag lacks.
WORDS = Lexicon(
    "small", ["AT", "QAT", "TEA", "REST", "TREATS", "RETREAT", "RESTATE", "ZEST", "ASSESS", "AERATES"]
)
SMALL_RACKS = sorted(
    {"".join(rack) for size in range(8) for rack in combinations(SMALL_BAG.elements(), size)}
)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("leaves") / "small.bin"
    list(write_leaves(path, WORDS.words, Stakes.of(SMALL_BAG, VALUES, 50)))
    return map_leaves(path)


def score(lexicon, rack):
    return word_score(best_word(lexicon, rack) or "")


@pytest.mark.parametrize("price", [PRICES[0], PRICES[2], PRICES[-1]])
def test_every_rack_of_a_small_bag_matches_brute_force(small, price):
    quantiles = (np.arange(400) + 0.5) / 400

    @cache
    def value(rack, slack):
        if len(rack) == 7:
            return score(WORDS, rack)
        outcomes = []
        for tile in (SMALL_BAG - Counter(rack)).elements():
            win = value("".join(sorted(rack + tile)), slack)
            if slack == 0:
                outcomes.append(win)
            elif win <= (lose := value(rack, slack - 1)):
                outcomes.append(lose + forced_chance(slack) * (win - lose))
            else:
                rival_bids = quantiles * rival_ceiling(price, small.appeal[LETTERS.index(tile)], slack)
                outcomes.append(np.maximum(win - rival_bids, lose).mean())
        return sum(outcomes) / len(outcomes)

    for slack in SLACKS[:8]:
        found = [
            table_value(small, rack_number(small, rack), slack, grid_place(PRICES, price))
            for rack in SMALL_RACKS
        ]
        assert found == pytest.approx([value(rack, slack) for rack in SMALL_RACKS], abs=0.01)


def test_the_chance_of_a_seven_is_that_of_every_draw(small):
    for rack in ("", "AE", "QRS", "EERRTT"):
        draws = list(combinations((SMALL_BAG - Counter(rack)).elements(), 7 - len(rack)))
        sevens = sum(len(best_word(WORDS, "".join(sorted([*rack, *draw]))) or "") == 7 for draw in draws)
        assert seven_root(small, rack_number(small, rack)) ** 4 == pytest.approx(sevens / len(draws))


def test_a_change_of_the_values_comes_with_a_new_table_version(small):
    """Otherwise users would keep their stale tables."""
    assert (TABLE_VERSION, np.mean(small.values)) == (4, pytest.approx(4402.56, abs=0.05))


def test_every_rack_has_its_own_number(small, leaves):
    unfinished = [rack for rack in SMALL_RACKS if len(rack) < 7]
    assert sorted(spell(small, number) for number in range(small.first_full)) == unfinished
    assert [spell(small, rack_number(small, rack[::-1])) for rack in unfinished] == unfinished
    assert leaves.first_full == 740_821


@given(
    st.permutations(BAG).map(lambda tiles: "".join(tiles[:7]))
    | st.sampled_from(["RETAINS", "QZJXKFY", "VVWWCCQ"])
)
def test_a_full_rack_is_worth_its_best_word(leaves, lexicon, rack):
    number = rack_number(leaves, rack)
    assert table_value(leaves, number, 5, 1.5) == score(lexicon, rack)
    assert is_seven(leaves, number) == (len(best_word(lexicon, rack) or "") == 7)


def test_values_between_grid_points_lie_between_theirs(leaves):
    def value(slack, price):
        return table_value(leaves, rack_number(leaves, "EST"), slack, grid_place(PRICES, price))

    assert value(4, 9) == pytest.approx((value(3, 9) + value(5, 9)) / 2)
    assert value(10, 12.5) == pytest.approx((value(10, 9) + value(10, 16)) / 2)
    assert value(91, 1000) == pytest.approx(value(91, 45))
    assert value(20, 4) > value(20, 26)
    assert value(40, 9) > value(10, 9)


def test_the_ranking_agrees_with_single_look_ups(small):
    place = grid_place(PRICES, 11)
    values = {
        rack: table_value(small, rack_number(small, rack), 4, place) for rack in SMALL_RACKS if len(rack) == 3
    }
    best, worst = extremes(small, 3, 4, 11, 2)
    ranked = sorted(values, key=values.get)
    assert best == [(rack, pytest.approx(values[rack])) for rack in ranked[:-3:-1]]
    assert worst == [(rack, pytest.approx(values[rack])) for rack in ranked[:2]]
