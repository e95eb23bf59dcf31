"""Shares a simulation's time among its candidates: each runs on only while it may still prove the best."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.valuation import Numbers

ROUNDS = 30
Z_TO_DROP = 3  # standard errors behind the leader, at first. It falls to 0 as the time runs out.
_FIELD_WEIGHT = 8  # until a candidate's own draws tell how much it varies, the field's count as so many

# From the numbers of some candidates and of some iterations to the merits, by [candidate, iteration].
Run = Callable[[NDArray[Any], range], Numbers]


def race(
    run: Run, priors: Numbers, trust: float, budget: Budget, fewest: int = 1, longest: int = 10**6
) -> Numbers:
    """Each candidate's merit, or -inf once it is dropped. A prior counts as `trust` iterations.

    It stops when only the `fewest` are left. A round has at most the `longest` iterations.
    """
    alive, total = np.arange(len(priors)), budget.seconds
    sums, products = np.zeros(len(priors)), np.zeros((len(priors), len(priors)))
    means, done, count = priors, 0, 1
    while len(alive) > fewest and (before := budget.seconds) > 0:
        merits = run(alive, range(done, done + count))
        done += count
        sums, products = sums + merits.sum(axis=1), products + merits @ merits.T
        means = (sums + trust * priors[alive]) / (done + trust)
        leader, left = means.argmax(), max(budget.seconds, 0)
        seconds_each = (before - left) / merits.size + 1e-9
        if done >= _FIELD_WEIGHT:
            # All meet the same draws, so only the differences from the leader vary.
            squares = products.diagonal() + products[leader, leader] - 2 * products[leader]
            squares = np.maximum(squares - (sums - sums[leader]) ** 2 / done, 0)
            variances = (squares + _FIELD_WEIGHT * squares.mean() / done) / (done + _FIELD_WEIGHT)
            margins = Z_TO_DROP * np.sqrt(left / total * variances / (done + trust))
            hopes = means + margins
            stay = np.flatnonzero(hopes >= min(means[leader], np.sort(hopes)[-fewest]))
            alive, means, sums, products = alive[stay], means[stay], sums[stay], products[np.ix_(stay, stay)]
        count = max(1, min(2 * done, longest, int(min(total / ROUNDS, left / 2) / seconds_each / len(alive))))
    final = np.full(len(priors), -np.inf)
    final[alive] = means
    return final
