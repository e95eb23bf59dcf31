"""One table's sums and variances, in two passes over its deals and in memory that ignores their number."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from arena.games.auction.rules import STARTING_POINTS
from arena.stats.deals import WIN, Deals, Floats
from arena.stats.intervals import Estimate, differs, mean_interval, share_interval
from arena.stats.rating import RatingFit
from arena.store.packing import SUMMARY_FIELDS
from arena.store.plan import Table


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


class Tally:
    """Arrays are indexed by a bot's place in `Plan.bots`. `read` gives the table's deals afresh."""

    def __init__(self, table: Table, bots: int, read: Callable[[], Iterable[Deals]]) -> None:
        self.table = table
        self.games = np.zeros(bots, np.int64)
        self.deals = np.zeros(bots, np.int64)
        self.ahead = np.zeros((bots, bots))
        self.ratings: dict[int, Estimate] = {}
        self._wins = np.zeros(bots, np.int64)
        self._sums = np.zeros((bots, len(SUMMARY_FIELDS)), np.int64)
        for deals in read():
            self._count(deals)
        games = np.maximum(self.games, 1)
        freedom = self.deals.astype(np.float64) - 1
        points = (self._sums[:, SUMMARY_FIELDS.index("total")] / games - STARTING_POINTS) / table.rounds
        self.win_share = Measure(self._wins / (games * WIN), np.zeros((bots, bots)), freedom)
        self.points = Measure(points, np.zeros((bots, bots)), freedom)
        if self.games.any():
            self._measure_spread(read())

    def sum(self, bot: int, field: str) -> int:
        return int(self._sums[bot, SUMMARY_FIELDS.index(field)])

    def win_share_of(self, bot: int) -> Estimate:
        share, variance = float(self.win_share.means[bot]), float(self.win_share.covariance[bot, bot])
        return share_interval(share, variance, int(self.games[bot]), int(self.deals[bot]))

    def points_of(self, bot: int) -> Estimate:
        mean, variance = float(self.points.means[bot]), float(self.points.covariance[bot, bot])
        return mean_interval(mean, variance, int(self.deals[bot]))

    def _count(self, deals: Deals) -> None:
        np.add.at(self.games, deals.bots, deals.games[:, None])
        np.add.at(self.deals, deals.bots, 1)
        np.add.at(self._wins, deals.bots, deals.wins)
        np.add.at(self._sums, deals.bots, deals.sums)
        np.add.at(self.ahead, deals.pairs, deals.ahead)

    def _measure_spread(self, chunks: Iterable[Deals]) -> None:
        fit = RatingFit(self.ahead) if self.table.drawn else None
        wins, points = self.win_share, self.points
        for deals in chunks:
            games = deals.games[:, None]
            gained = (deals.field("total") - STARTING_POINTS * games) / self.table.rounds
            deals.add_products(wins.covariance, deals.wins / WIN - games * wins.means[deals.bots])
            deals.add_products(points.covariance, gained - games * points.means[deals.bots])
            if fit:
                fit.observe(deals)
        # A few deals can all come out alike by chance. One deal's worth of independent games in the
        # variance keeps that from passing for certainty.
        shares = (wins.means * self.games + 1 / self.table.players) / (self.games + 1)
        doubt = self.table.rotations * shares * (1 - shares) * (self.games > 0)
        wins.covariance[:] += np.diag(doubt)
        scale = np.sqrt(self.deals / np.maximum(self.deals - 1, 1)) / np.maximum(self.games, 1)
        for measure in (wins, points):
            measure.covariance[:] *= np.outer(scale, scale)
        if fit:
            self.ratings = fit.ratings(self.deals)


class Blend:
    """The weighted mean of one measure over tables, each bot over those in which it has played."""

    def __init__(self, bots: int) -> None:
        self._weights = np.zeros(bots)
        self._sums = np.zeros(bots)
        self._covariance = np.zeros((bots, bots))
        self._unsteadiness = np.zeros(bots)
        self._unknown = np.zeros(bots, bool)

    def add(self, measure: Measure, weight: float, zero: float = 0.0, unit: float = 1.0) -> None:
        played = measure.freedom >= 0
        covariance = measure.covariance * (weight / unit) ** 2
        self._weights += weight * played
        self._sums += weight * played * (measure.means - zero) / unit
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
