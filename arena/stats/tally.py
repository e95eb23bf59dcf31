"""One table's sums and variances, in two passes over its deals and in memory that ignores their number."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from arena.model.figures import Figure, RankBy, Scoring
from arena.stats.deals import Deals, Floats
from arena.stats.intervals import Estimate, share_interval
from arena.stats.measure import Measure
from arena.stats.rating import RatingFit
from arena.store.packing import summary_fields
from arena.store.plan import Table


class Tally:
    """Arrays are indexed by a bot's place in `Plan.bots`. `read` gives the table's deals afresh."""

    def __init__(
        self,
        table: Table,
        bots: int,
        read: Callable[[], Iterable[Deals]],
        rank_by: RankBy = "wins",
        scoring: Scoring | None = None,
    ) -> None:
        self.table = table
        self.scoring = scoring = scoring or table.game.scoring
        self.games = np.zeros(bots, np.int64)
        self.deals = np.zeros(bots, np.int64)
        self.ahead = np.zeros((bots, bots))
        self.rating: Measure | None = None
        self.groups: list[list[int]] = []  # of rated bots that met, directly or through others
        self._fields = summary_fields(table.game)
        self._wins = np.zeros(bots, np.int64)
        self._sums = np.zeros((bots, len(self._fields)), np.int64)
        for deals in read():
            self._count(deals)

        games = np.maximum(self.games, 1)
        # Each measure, with what gives its sum over the games of each deal.
        self._measured: list[tuple[Measure, Callable[[Deals], Floats]]] = []
        self.win_share = self._measure(self._wins / (games * Deals.win(table.players)), Deals.win_shares)
        self.place = self._measure(table.players - self.ahead.sum(axis=1) / games, Deals.places)
        self.figures = {
            figure: self._measure(self._mean(figure), partial(self._sum_by_deal, figure))
            for figure in scoring.figures
            if figure.interval or figure == scoring.points
        }
        self.points = self.figures[scoring.points]
        if self.games.any():
            self._measure_spread(read(), rated=table.drawn or rank_by == "rating")

    def sum(self, bot: int, field: str) -> int:
        return int(self._sums[bot, self._fields.index(field)])

    def win_share_of(self, bot: int) -> Estimate:
        share, variance = float(self.win_share.means[bot]), float(self.win_share.covariance[bot, bot])
        deals = int(self.deals[bot])
        return share_interval(share, variance, min(int(self.games[bot]), deals * self.table.rotations), deals)

    def figure_of(self, bot: int, figure: Figure) -> Estimate:
        if figure in self.figures:
            return self.figures[figure].estimate(bot)
        return Estimate(float(self._mean(figure)[bot]))

    def _mean(self, figure: Figure) -> Floats:
        means = self._sums[:, self._fields.index(figure.count)] / np.maximum(self.games, 1)
        return (means - figure.zero) / figure.divisor(self.table.settings)

    def _sum_by_deal(self, figure: Figure, deals: Deals) -> Floats:
        sums = deals.sums[:, :, self._fields.index(figure.count)] - figure.zero * deals.games[:, None]
        return sums / figure.divisor(self.table.settings)

    def _measure(self, means: Floats, by_deal: Callable[[Deals], Floats]) -> Measure:
        measure = Measure(means, np.zeros_like(self.ahead), self.deals.astype(np.float64) - 1)
        self._measured.append((measure, by_deal))
        return measure

    def _count(self, deals: Deals) -> None:
        np.add.at(self.games, deals.bots, deals.games[:, None])
        np.add.at(self.deals, deals.bots, 1)
        np.add.at(self._wins, deals.bots, deals.wins)
        np.add.at(self._sums, deals.bots, deals.sums)
        np.add.at(self.ahead, deals.pairs, deals.ahead)

    def _measure_spread(self, chunks: Iterable[Deals], *, rated: bool) -> None:
        fit = RatingFit(self.ahead) if rated else None
        for deals in chunks:
            for measure, by_deal in self._measured:
                expected = deals.games[:, None] * measure.means[deals.bots]
                deals.add_products(measure.covariance, by_deal(deals) - expected)
            if fit:
                fit.observe(deals)
        # A few deals can all come out alike by chance. One deal's worth of independent games in the
        # variance keeps that from passing for certainty.
        table = self.table
        # A sample that holds repeats weighs as much more.
        played = (self.games > 0) * np.maximum(
            self.games / np.maximum(self.deals, 1) / table.rotations, 1
        ) ** 2
        shares = (self.win_share.means * self.games + 1 / table.players) / (self.games + 1)
        self.win_share.covariance[:] += np.diag(table.rotations * shares * (1 - shares) * played)
        self.place.covariance[:] += np.diag(table.rotations / 4 * played)  # as if a coin moved it by one
        scale = np.sqrt(self.deals / np.maximum(self.deals - 1, 1)) / np.maximum(self.games, 1)
        for measure, _ in self._measured:
            measure.covariance[:] *= np.outer(scale, scale)
        if fit:
            self.rating, self.groups = fit.measure(self.deals), fit.groups()
