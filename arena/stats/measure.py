"""One figure for every bot, with its uncertainty: in one table, and over several."""

from dataclasses import dataclass

import numpy as np

from arena.stats.deals import Floats
from arena.stats.intervals import Estimate, differs, mean_interval


@dataclass(frozen=True, slots=True)
class Measure:
    """One figure for every bot. Bots that share deals share luck, hence a covariance."""

    means: Floats
    covariance: Floats
    freedom: Floats  # degrees of freedom of each bot's variance

    def separates(self, bot: int, rival: int) -> bool:
        covariance = self.covariance
        variance = covariance[bot, bot] + covariance[rival, rival] - 2 * covariance[bot, rival]
        freedom = min(self.freedom[bot], self.freedom[rival])
        return differs(float(self.means[bot] - self.means[rival]), float(variance), float(freedom))

    def estimate(self, bot: int) -> Estimate:
        deals = int(self.freedom[bot]) + 1
        return mean_interval(float(self.means[bot]), float(self.covariance[bot, bot]), deals)

    def rescaled(self, zero: float, unit: float) -> "Measure":
        return Measure((self.means - zero) / unit, self.covariance / unit**2, self.freedom)


class Blend:
    """The weighted mean of one measure over tables, each bot over those in which it has played."""

    def __init__(self, bots: int) -> None:
        self._weights = np.zeros(bots)
        self._sums = np.zeros(bots)
        self._covariance = np.zeros((bots, bots))
        self._unsteadiness = np.zeros(bots)
        self._unknown = np.zeros(bots, bool)

    def add(self, measure: Measure, weight: float) -> None:
        played = measure.freedom >= 0
        covariance = measure.covariance * weight**2
        self._weights += weight * played
        self._sums += weight * played * measure.means
        self._covariance += covariance
        self._unsteadiness += covariance.diagonal() ** 2 / np.maximum(measure.freedom, 1)
        self._unknown |= measure.freedom == 0

    def measure(self) -> Measure:
        weights = np.where(self._weights > 0, self._weights, 1)
        # Welch and Satterthwaite's degrees of freedom.
        freedom = self._covariance.diagonal() ** 2 / np.where(self._unsteadiness > 0, self._unsteadiness, 1)
        freedom = np.where(self._unknown, 0, np.maximum(freedom, 1))
        # Rounded, so that equal records in a different order of tables compare equal.
        means = (self._sums / weights).round(12)
        return Measure(means, self._covariance / np.outer(weights, weights), freedom)
