"""Stored games summed deal by deal, because a deal with all its rotations is one sample."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import lcm
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from arena.store.reader import Results

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

BOT, TOTAL = 0, 1  # the first two fields of every game's summary
_PAIRS_A_CHUNK = 100_000


@dataclass(frozen=True, slots=True)
class Deals:
    """Some deals of one table. The second axis is a deal's line-up, in the order of `Plan.bots`."""

    bots: Ints  # [deal, player]
    games: Ints  # [deal]: fewer than the rotations if the run stopped in the middle of it
    wins: Ints  # [deal, player], in units of `win`
    sums: Ints  # [deal, player, summary field]
    ahead: Floats  # [deal, player, rival]: games finished above the rival, a tie as half, 0 against oneself

    @staticmethod
    def win(players: int) -> int:
        """A win, in units that any number of winners share evenly, so that equal records compare equal."""
        return lcm(*range(1, players + 1))

    def repeated(self, times: Ints) -> "Deals":
        """Each deal as one sample that holds it so many times."""
        return Deals(
            self.bots,
            self.games * times,
            self.wins * times[:, None],
            self.sums * times[:, None, None],
            self.ahead * times[:, None, None],
        )

    def win_shares(self) -> Floats:
        return self.wins / self.win(self.bots.shape[1])

    def places(self) -> Floats:
        """Summed over each deal's games. First is 1, and those who tie share their places evenly."""
        places: Floats = self.games[:, None] * self.bots.shape[1] - self.ahead.sum(axis=2)
        return places

    @property
    def pairs(self) -> tuple[Ints, Ints]:
        """Indexes a matrix [bot, bot] as [deal, player, rival]."""
        return self.bots[:, :, None], self.bots[:, None, :]

    def add_products(self, matrix: Floats, residuals: Floats) -> None:
        """Add each deal's products of two players' residuals to a matrix [bot, bot]."""
        np.add.at(matrix, self.pairs, residuals[:, :, None] * residuals[:, None, :])


def sum_by_deal(deal_numbers: Ints, summaries: Ints) -> Deals:
    """From games in order: each one's deal, and an array [game, seat, summary field]."""
    by_bot = np.argsort(summaries[:, :, BOT], axis=1)
    summaries = np.take_along_axis(summaries, by_bot[:, :, None], axis=1)
    totals = summaries[:, :, TOTAL]
    won = totals == totals.max(axis=1, keepdims=True)
    ahead = (np.sign(totals[:, :, None] - totals[:, None, :]) + 1 - np.eye(totals.shape[1])) / 2
    _, starts, games = np.unique(deal_numbers, return_index=True, return_counts=True)
    return Deals(
        bots=summaries[starts, :, BOT],
        games=games,
        wins=np.add.reduceat(won * (Deals.win(totals.shape[1]) // won.sum(axis=1, keepdims=True)), starts),
        sums=np.add.reduceat(summaries, starts),
        ahead=np.add.reduceat(ahead, starts),
    )


def read_deals(
    results: Results,
    table_number: int,
    excluded: Collection[int] = (),
    repeats: Mapping[int, int] = MappingProxyType({}),
) -> Iterator[Deals]:
    """A table's deals a chunk at a time, without those that seated an excluded bot.

    `repeats` is from `repeated_deals`. Deals that are alike keep their weight, and become one sample.
    """
    table = results.plan.tables[table_number]
    for positions, summaries in results.summaries(
        table_number, min(5_000, _PAIRS_A_CHUNK // table.players**2)
    ):
        kept = ~np.isin(summaries[:, :, BOT], list(excluded)).any(axis=1)
        numbers = positions // table.rotations
        if repeats:
            kept &= np.array([repeats.get(number, 1) > 0 for number in numbers.tolist()])
        if kept.any():
            deals = sum_by_deal(numbers[kept], summaries[kept])
            if repeats:
                deals = deals.repeated(
                    np.array([repeats.get(n, 1) for n in np.unique(numbers[kept]).tolist()])
                )
            yield deals
