"""A test of a mean difference that may be looked at after every deal.

Its interval is a confidence sequence: the chance that it ever misses the true mean, however long the
test runs, is at most 1 − confidence. This one is the t-test with a Gaussian mixture over effect sizes,
which is exact for normal differences of unknown variance. docs/authors/compare.md has simulations of others.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

from arena.stats.intervals import CONFIDENCE, Estimate

Verdict = Literal["stronger", "weaker", "within margin", "undecided"]

# The mixture's precision. Any value is valid; this one gives the narrowest intervals near 100 deals.
_PRECISION = 10


@dataclass(slots=True)
class SequentialTest:
    margin: float
    # A difference that one deal could plausibly show. It counts towards the spread as if it had been
    # seen once, so that two bots which differ only now and then are not called alike after ten deals.
    surprise: float
    confidence: float = CONFIDENCE
    deals: int = 0
    _mean: float = 0.0
    _squares: float = 0.0

    def add(self, difference: float) -> None:
        self.deals += 1
        step = difference - self._mean
        self._mean += step / self.deals
        self._squares += step * (difference - self._mean)

    @property
    def estimate(self) -> Estimate:
        """Without an interval for the first few deals, which cannot rule out any mean."""
        deals = self.deals
        if not deals:
            return Estimate(0.0)
        threshold = ((1 - self.confidence) ** 2 * _PRECISION / (deals + _PRECISION)) ** (1 / deals)
        reach = (1 - threshold) * (deals + _PRECISION)
        if reach >= deals:
            return Estimate(self._mean)
        radius = sqrt((self._squares + self.surprise**2) / deals * reach / (deals - reach))
        return Estimate(self._mean, self._mean - radius, self._mean + radius)

    @property
    def verdict(self) -> Verdict:
        estimate = self.estimate
        if estimate.low is None or estimate.high is None:
            return "undecided"
        if -self.margin < estimate.low and estimate.high < self.margin:
            return "within margin"
        return "stronger" if estimate.low > 0 else "weaker" if estimate.high < 0 else "undecided"
