"""Coverage by simulation, on made-up totals. benchmarks/interval_coverage.py does it on real games."""

import numpy as np
import pytest

from arena.games.auction.game import GAME
from arena.stats.deals import sum_by_deal
from arena.stats.intervals import Estimate, mean_interval, share_interval, weighted_mean
from arena.stats.measure import Blend
from arena.stats.rating import ELO, MEAN_RATING
from arena.stats.tally import Tally
from arena.store.packing import summary_fields
from arena.store.plan import Table


def simulate(dice, skills, players, deals, fit=0.0):
    """A total is skill, plus the seat's luck and the bot's `fit` with the deal, plus the game's noise."""
    lineups = dice.random((deals, len(skills))).argsort(axis=1)[:, :players]
    seats = (np.arange(players)[:, None] + np.arange(players)) % players
    bots = lineups[:, seats]
    luck = dice.normal(0, 1, (deals, 1, players)) if not fit else 0
    suits = dice.normal(0, fit, (deals, players))[:, seats]
    totals = np.asarray(skills)[bots] + luck + suits + dice.gumbel(size=bots.shape)
    summaries = np.zeros((deals * players, players, len(summary_fields(GAME))), np.int64)
    summaries[:, :, 0] = bots.reshape(-1, players)
    summaries[:, :, 1] = 1000 + 100 * totals.reshape(-1, players)
    chunk = sum_by_deal(np.arange(deals).repeat(players), summaries)
    table = Table(
        GAME, "made-up", GAME.table_settings(players), deals * players, True, 1, players < len(skills), 0
    )
    return Tally(table, len(skills), lambda: [chunk])


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.slow
@pytest.mark.parametrize("fit", [0, 3], ids=["rotations cancel luck", "rotations repeat each other"])
@pytest.mark.parametrize(("players", "deals"), [(4, 25), (2, 100)])
def test_intervals_cover_about_95_percent(players, deals, fit):
    dice = np.random.default_rng(1)
    skills = [0, 0.3, 0.6, 1.2]
    truth = simulate(dice, skills, players, 60_000, fit)
    runs = [simulate(dice, skills, players, deals, fit) for _ in range(300)]
    cases = [(run, bot) for run in runs for bot in range(4)]
    assert 0.93 < np.mean([covers(run.win_share_of(b), truth.win_share.means[b]) for run, b in cases]) < 0.98
    assert 0.93 < np.mean([covers(run.points.estimate(b), truth.points.means[b]) for run, b in cases]) < 0.97
    assert 0.93 < np.mean([covers(run.place.estimate(b), truth.place.means[b]) for run, b in cases]) < 0.98
    if players == 2:
        assert (
            0.93 < np.mean([covers(run.rating.estimate(b), truth.rating.means[b]) for run, b in cases]) < 0.98
        )


@pytest.mark.slow
def test_equal_neighbours_are_separated_about_one_time_in_twenty():
    dice = np.random.default_rng(2)
    runs = [simulate(dice, [0, 0, 0], 3, 60) for _ in range(1200)]
    assert 0.03 < np.mean([run.win_share.separates(0, 1) for run in runs]) < 0.07
    separated = []
    for tables in zip(runs[::2], runs[1::2], strict=True):
        blend = Blend(3)
        for weight, table in zip((1, 3), tables, strict=True):
            blend.add(table.win_share.rescaled(1 / 3, 2 / 3), weight)
        separated.append(blend.measure().separates(0, 1))
    assert 0.02 < np.mean(separated) < 0.07


def test_ratings_recover_the_strengths_behind_tables_of_three():
    skills = np.array([-1, -0.5, 0, 0.5, 1])  # with Gumbel noise, these are Bradley–Terry strengths
    ratings = simulate(np.random.default_rng(3), skills, 3, 20_000, fit=1e-9).rating
    assert ratings.means == pytest.approx(MEAN_RATING + ELO * skills, abs=6)


def test_known_intervals():
    assert mean_interval(10, 4, deals=5).high == pytest.approx(10 + 2 * 2.776, abs=1e-3)
    wilson = share_interval(0.2, 0.2 * 0.8 / 100, games=100, deals=10**9)
    assert (wilson.low, wilson.high) == pytest.approx((0.1334, 0.2888), abs=1e-4)
    never = share_interval(0, 0, games=100, deals=10**9)
    assert (never.low, never.high) == pytest.approx((0, 0.037), abs=1e-3)


def test_weighted_means_add_each_arm_in_squares():
    assert weighted_mean([Estimate(0, -6, 12), Estimate(4, -4, 20)], [2, 2]) == Estimate(2, -3, 12)
    assert weighted_mean([Estimate(0, -1, 1), Estimate(4)], [3, 1]) == Estimate(1)
