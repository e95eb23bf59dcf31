"""Bradley–Terry ratings for thousands of versions, of which few have met.

The report's fit is dense, and reads every game twice. This one is sparse and needs only each pair's sums,
so its cost does not grow with the number of games.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, diags_array, eye_array
from scipy.sparse.linalg import splu
from scipy.special import expit, log_expit

from arena.stats.intervals import CONFIDENCE
from arena.stats.rating import ELO, MEAN_RATING

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# What is believed of a version that has not played. It keeps an unbeaten one finite.
PRIOR_DEVIATION = 500.0
DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)  # in a margin
_PRIOR = (ELO / PRIOR_DEVIATION) ** 2
_TOLERANCE = 0.01 / ELO


def comparisons(totals: Sequence[int]) -> Iterator[tuple[int, int, float, float]]:
    """One game as pairs of seats: the two, how much the game counts, and how much of that the first won.

    A seat's results against its rivals rise and fall together. Among n equals their sum varies (n + 1) / 3
    times as much as that of separate duels, so each counts for that much less.
    """
    weight = 3 / (len(totals) + 1)
    for (first, mine), (second, theirs) in combinations(enumerate(totals), 2):
        yield first, second, weight, weight * ((mine > theirs) + (mine >= theirs)) / 2


def fit_ratings(pairs: Ints, met: Floats, ahead: Floats, guess: Floats, shown: Ints) -> tuple[Floats, Floats]:
    """Every version's rating, with those `shown` centred on the mean rating, and the margins of those.

    `pairs` is [pair, 2] of places in `guess`, the ratings to start from, which only save time.
    """
    count = len(guess)
    rows = np.arange(len(pairs)).repeat(2)
    leads = csc_array((np.tile([1.0, -1.0], len(pairs)), (rows, pairs.ravel())), shape=(len(pairs), count))

    def likelihood(strengths: Floats) -> float:
        lead = leads @ strengths
        return float(
            ahead @ log_expit(lead) + (met - ahead) @ log_expit(-lead) - _PRIOR * strengths @ strengths / 2
        )

    strengths = (guess - guess.mean()) / ELO
    while True:
        chances = expit(leads @ strengths)
        information = leads.T @ diags_array(met * chances * (1 - chances)) @ leads + _PRIOR * eye_array(count)
        solver = splu(
            csc_array(information), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
        )
        step = solver.solve(leads.T @ (ahead - met * chances) - _PRIOR * strengths)
        # Newton's step can overshoot where one side always wins.
        while np.abs(step).max() > _TOLERANCE and likelihood(strengths + step) < likelihood(strengths):
            step /= 2
        strengths = strengths + step
        if np.abs(step).max() <= _TOLERANCE:
            break

    contrasts = np.zeros((count, len(shown)))
    contrasts[shown] = np.eye(len(shown)) - 1 / len(shown)
    deviations = np.sqrt((contrasts * solver.solve(contrasts)).sum(axis=0))
    return MEAN_RATING + ELO * (strengths - strengths[shown].mean()), DEVIATIONS * ELO * deviations
