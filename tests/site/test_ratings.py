"""The fit and the pairing, on made-up bots of known strength."""

from collections import Counter, defaultdict
from random import Random

import choix
import numpy as np
import pytest

from arena.site.ladder.fit import PRIOR_DEVIATION, comparisons, fit_ratings
from arena.site.ladder.pairing import Contender, deals_for, least_sure, rivals_for
from arena.stats.rating import ELO


def fit(games, bots, guess=None):
    """Each game is its bots in rising order, and their totals."""
    sums = defaultdict(lambda: np.zeros(2))
    for seated, totals in games:
        for first, second, *counts in comparisons(totals):
            sums[seated[first], seated[second]] += counts
    met, ahead = np.array(list(sums.values())).T
    start = np.zeros(bots) if guess is None else guess
    return fit_ratings(np.array(list(sums)), met, ahead, start, np.arange(bots))


def play(true, players, count, dice):
    for _ in range(count):
        seated = np.sort(dice.choice(len(true), players, replace=False))
        yield seated, (true[seated] / ELO + dice.gumbel(size=players)).tolist()


def test_the_fit_is_the_librarys_from_any_start():
    dice = np.random.default_rng(1)
    games = list(play(dice.normal(0, 200, 8), 2, 300, dice))
    wins = [tuple(seated if totals[0] > totals[1] else seated[::-1]) for seated, totals in games]
    expected = ELO * choix.opt_pairwise(8, wins, alpha=(ELO / PRIOR_DEVIATION) ** 2 / 2)
    for guess in (None, dice.normal(0, 3000, 8)):
        assert fit(games, 8, guess)[0] == pytest.approx(1500 + expected - expected.mean(), abs=0.1)


@pytest.mark.parametrize("players", [2, 6])
def test_intervals_hold_the_truth_about_19_times_in_20(players):
    dice, held = np.random.default_rng(players), []
    for _ in range(12):
        true = dice.normal(0, 150, 25)
        ratings, margins = fit(play(true, players, 800 // players, dice), 25)
        held += list(abs(ratings - 1500 - (true - true.mean())) < margins)
    assert 0.91 < np.mean(held) < 0.99


def test_a_bot_that_never_loses_stays_finite_and_unsure():
    ratings, margins = fit([((0, 1), (1, 0))] * 5000 + [((1, 2), (0, 0))] * 5000, 3)
    assert 2000 < ratings[0] < 3000 and margins[0] > 100
    assert ratings[1] == pytest.approx(ratings[2], abs=1)


def test_games_go_where_the_order_is_least_sure():
    dice = Random(1)
    field = [Contender(n, rating, 20, 0.1) for n, rating in enumerate((1000, 1500, 1510, 2000))]
    focus = Counter(least_sure(field, dice).version for _ in range(1000))
    assert min(focus[1], focus[2]) > 400 and min(focus[0], focus[3]) > 0
    rivals = Counter(rivals_for(field[1], field, 1, dice)[0].version for _ in range(1000))
    assert rivals[2] > 900 and rivals[1] == 0
    house = Contender(4, 1505, 20, 0.1, house=True)
    assert sum(least_sure([*field, house], dice) == house for _ in range(1000)) < 100
    newcomer = Contender(4, 1500, 200, 0.1)
    assert sum(least_sure([*field, newcomer], dice) == newcomer for _ in range(100)) > 90


def test_slow_bots_and_new_ones_get_short_matches():
    assert [deals_for(paces, 2) for paces in ([0.01, 0.01], [0.01, 1], [0.01, 100], [0.01, None])] == [
        25,
        5,
        1,
        2,
    ]
