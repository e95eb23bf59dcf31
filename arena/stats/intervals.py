"""95% intervals for means over deals. docs/organisers/results.md has the methods and their coverage."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt

from scipy.special import stdtrit

CONFIDENCE = 0.95


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its interval, which it lacks until there are two deals."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def margin(self) -> float | None:
        """The longer arm of the interval."""
        if self.low is None or self.high is None:
            return None
        return max(self.value - self.low, self.high - self.value)

    def rescaled(self, zero: float, unit: float) -> "Estimate":
        if self.low is None or self.high is None:
            return Estimate((self.value - zero) / unit)
        ends = sorted((end - zero) / unit for end in (self.low, self.high))
        return Estimate((self.value - zero) / unit, *ends)


def critical_value(freedom: float) -> float:
    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def mean_interval(mean: float, variance: float, deals: int) -> Estimate:
    """Student's interval, given the variance of the mean."""
    if deals < 2:
        return Estimate(mean)
    margin = critical_value(deals - 1) * sqrt(max(variance, 0.0))
    return Estimate(mean, mean - margin, mean + margin)


def share_interval(share: float, variance: float, games: int, deals: int) -> Estimate:
    """Wilson's interval, for as many independent games as would give this variance.

    Unlike Student's, it stays within 0 and 1, and has a width for a bot that never wins or never loses.
    """
    if deals < 2:
        return Estimate(share)
    effective_games = share * (1 - share) / variance if 0 < share < 1 else games
    pull = critical_value(deals - 1) ** 2 / effective_games
    centre = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin)))


def weighted_mean(estimates: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    """Of independent estimates. Each arm of the interval adds in squares, so a lopsided one stays so."""
    shares = [weight / sum(weights) for weight in weights]
    mean = sum(share * estimate.value for share, estimate in zip(shares, estimates, strict=True))
    below, above = [], []
    for share, estimate in zip(shares, estimates, strict=True):
        if estimate.low is None or estimate.high is None:
            return Estimate(mean)
        below.append(share * (estimate.value - estimate.low))
        above.append(share * (estimate.high - estimate.value))
    return Estimate(mean, mean - hypot(*below), mean + hypot(*above))


def differs(difference: float, variance: float, freedom: float) -> bool:
    """Whether the difference's own interval leaves out 0."""
    return freedom >= 1 and abs(difference) > critical_value(freedom) * sqrt(max(variance, 0.0))


def sample_mean(samples: Sequence[float]) -> Estimate:
    """Of independent samples."""
    spread = statistics.variance(map(float, samples)) / len(samples) if len(samples) > 1 else 0
    return mean_interval(statistics.fmean(samples), spread, len(samples))
