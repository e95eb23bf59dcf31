from collections import Counter
from math import sqrt

import numpy as np
import pytest

from arena.stats.sequential import SequentialTest


def decide(differences, margin=0.0, surprise=0.0):
    test = SequentialTest(margin, surprise)
    for difference in differences:
        test.add(float(difference))
        if test.verdict != "undecided":
            break
    return test


@pytest.mark.parametrize("shape", ["normal", "heavy tails", "mostly zero"])
def test_equal_bots_are_rarely_called_different_however_often_one_looks(shape):
    dice = np.random.default_rng(1)
    size = (400, 400)
    runs = {
        "normal": dice.normal(size=size),
        "heavy tails": dice.standard_t(3, size),
        "mostly zero": dice.choice([-6, 0, 6], size, p=[0.05, 0.9, 0.05]),
    }[shape]
    assert np.mean([decide(run).verdict != "undecided" for run in runs]) <= 0.05
    # An ordinary interval, looked at as often, fails on the same data.
    deals = np.arange(1, size[1] + 1)
    ordinary = np.abs(runs.cumsum(axis=1)) > 1.96 * np.sqrt((runs**2).cumsum(axis=1))
    assert ordinary[:, deals >= 10].any(axis=1).mean() > 0.2


def test_the_interval_ends_where_the_evidence_is_twenty_to_one():
    differences = np.random.default_rng(2).normal(0.1, 3, 40)
    test = SequentialTest(0, 0)
    for difference in differences:
        test.add(difference)
    for end in (test.estimate.low, test.estimate.high):
        shifted = differences - end
        spread = (40 + 10) * (shifted**2).sum()
        evidence = sqrt(10 / (40 + 10)) * (spread / (spread - shifted.sum() ** 2)) ** (40 / 2)
        assert evidence == pytest.approx(20)


@pytest.mark.parametrize(("mean", "verdict"), [(2, "stronger"), (-2, "weaker"), (0, "within margin")])
def test_each_verdict_is_reached(mean, verdict):
    runs = np.random.default_rng(3).normal(mean, 3, (100, 3000))
    assert Counter(decide(run, margin=0.5).verdict for run in runs)[verdict] >= 95


def test_a_large_difference_is_found_sooner_than_a_small_one():
    noise = np.random.default_rng(4).normal(0, 3, 5000)
    assert decide(noise + 10).deals < 20 < 100 < decide(noise + 0.4).deals < 5000


def test_a_rare_blunder_is_not_taken_for_no_difference():
    runs = np.random.default_rng(5).choice([-5, 0], (300, 300), p=[0.11, 0.89])  # a mean of -0.55
    assert np.mean([decide(run, 0.5, surprise=5).verdict == "within margin" for run in runs]) <= 0.05
    assert np.mean([decide(run, 0.5, surprise=0).verdict == "within margin" for run in runs]) > 0.2


def test_identical_play_ends_within_the_margin():
    test = decide([0] * 100, margin=0.5, surprise=5)
    assert (test.verdict, test.estimate.value) == ("within margin", 0)
