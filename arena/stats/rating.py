"""Bradley–Terry ratings on the Elo scale, from who finished above whom.

They depend only on the counts, never on the order of the games.
"""

from math import log

import numpy as np
from scipy.special import expit

from arena.stats.deals import Deals, Floats, Ints
from arena.stats.measure import Measure

MEAN_RATING = 1500
ELO = 400 / log(10)


class RatingFit:
    """Fitted from `ahead[bot, rival]`. The deals are then shown to it one more time, for the intervals."""

    def __init__(self, ahead: Floats) -> None:
        met = ahead + ahead.T
        self._rated = np.flatnonzero(met.any(axis=1))
        self._among_rated = np.ix_(self._rated, self._rated)
        self._strengths = np.zeros(len(ahead))
        self._strengths[self._rated], self._prior_games = _fit(ahead[self._among_rated])
        self._met = met[self._among_rated] + self._prior_games
        self._surprises = np.zeros_like(ahead)

    def observe(self, deals: Deals) -> None:
        bots, rivals = deals.pairs
        chances = _chance(self._strengths[bots] - self._strengths[rivals]) * (bots != rivals)
        surprise = (deals.ahead - deals.games[:, None, None] * chances).sum(axis=2)
        deals.add_products(self._surprises, surprise)

    def groups(self) -> list[list[int]]:
        """The bots that met, directly or through others. Only the prior puts two groups on one scale."""
        from scipy.sparse.csgraph import connected_components

        count, labels = connected_components(self._met > self._prior_games, directed=False)
        return [self._rated[labels == label].tolist() for label in range(count)]

    def measure(self, deals_played: Ints) -> Measure:
        """The covariance is the sandwich estimate, which lets the pairs within a deal be related."""
        strengths = self._strengths[self._rated]
        chances = _chance(strengths[:, None] - strengths[None, :])
        bread = np.linalg.pinv(_laplacian(self._met * chances * (1 - chances)), hermitian=True)
        deals = deals_played[self._rated]
        correction = np.sqrt(deals / np.maximum(deals - 1, 1))
        meat = self._surprises[self._among_rated] * np.outer(correction, correction)
        # An unbeaten bot is never a surprise: without the prior's own doubt it would look exactly known.
        meat += _laplacian(self._prior_games / 2)
        covariance = np.zeros_like(self._surprises)
        covariance[self._among_rated] = ELO**2 * bread @ meat @ bread
        return Measure(MEAN_RATING + ELO * self._strengths, covariance, deals_played.astype(np.float64) - 1)


def _fit(ahead: Floats) -> tuple[Floats, Floats]:
    """The strengths, and the drawn games that were added to keep them finite: one a bot, spread evenly."""
    import choix  # takes a second, so only where ratings are wanted

    prior_games = (1 - np.eye(len(ahead))) / (len(ahead) - 1)
    while True:
        try:
            with np.errstate(divide="raise", invalid="raise", over="raise"):
                return choix.ilsr_pairwise_dense(ahead + prior_games / 2, max_iter=500, tol=1e-6), prior_games
        except (RuntimeError, ValueError, FloatingPointError):
            # A long ladder of bots that never upset each other spans more than floating point can hold.
            prior_games = prior_games * 4


def _chance(lead: Floats) -> Floats:
    return expit(lead)


def _laplacian(weights: Floats) -> Floats:
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian
