"""Solves for the value of every rack, backwards from the last auction.

With no slack a bidder takes whatever comes, free. Otherwise it bids each letter's gain, so

    value(rack, slack) = value(rack, slack - 1) + mean over the letters of profit(gain)
    gain = value(rack + letter, slack) - value(rack, slack - 1)

where `arena.games.auction.engine.market` says what profit a gain brings.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from arena.engines.native import entry
from arena.games.auction.engine.leaves import ALPHABET, PRICES, RACK_SIZE, SLACKS
from arena.games.auction.engine.market import forced_chance, rival_ceiling, surplus
from arena.games.auction.engine.solver.racks import Racks

BLOCK = 2048  # racks that are worked on together, so that they stay in the processor's cache
TYPICAL_RACK = 3  # its size


class Solver:
    def __init__(self, racks: Racks, unit: int) -> None:
        self._racks, self._unit = racks, unit
        self._bag = racks.left[:, 0].astype(np.int64)
        self.values = np.zeros((len(PRICES), racks.starts[-1]), np.float32)  # [price, rack], in units
        self.appeal = np.ones(ALPHABET)

    def slacks(self) -> Iterator[int]:
        """Yields each slack from 0 up, when `values` holds its values."""
        racks, scratch = self._racks, np.empty((2, BLOCK), np.float32)
        tables = self.values, racks.left, racks.after, racks.scores
        for slack in range(SLACKS[-1] + 1):
            for size in reversed(range(RACK_SIZE)):
                first, end = racks.starts[size : size + 2]
                tiles = int(self._bag.sum()) - size
                _add_auction(*tables, self.appeal, first, end, tiles, slack, self._unit, scratch)
            if slack == 0:
                self.appeal = self._appeal()
            yield slack

    def _appeal(self) -> NDArray[np.float64]:
        """Each letter's price as a multiple of the mean tile's, from what it adds to a typical rack."""
        starts, left, after = self._racks.starts, self._racks.left, self._racks.after
        ways = np.zeros(starts[TYPICAL_RACK + 1])
        ways[0] = 1
        for size in range(TYPICAL_RACK):
            racks = slice(starts[size], starts[size + 1])
            np.add.at(ways, after[:, racks], ways[racks] * left[:, racks])
        racks = slice(starts[TYPICAL_RACK], starts[TYPICAL_RACK + 1])
        gains = np.maximum(self.values[0, after[:, racks]] - self.values[0, racks], 0)
        wanted = (gains * (left[:, racks] > 0) * ways[racks]).sum(axis=1)
        # The best of several bids varies less from letter to letter than one bid does, hence the root.
        appeal: NDArray[np.float64] = np.sqrt(wanted / max(wanted.mean(), 1e-9) + 0.02)
        appeal /= np.average(appeal, weights=self._bag)
        return appeal


@entry
def _add_auction(
    values: Annotated[Any, "f4", ..., ...],
    left: Annotated[Any, "u1", ..., ...],
    after: Annotated[Any, "i4", ..., ...],
    scores: Annotated[Any, "u2", ..., ...],
    appeal: Annotated[Any, "f8", ...],
    first: int,
    end: int,
    tiles: int,
    slack: int,
    unit: int,
    scratch: Annotated[Any, "f4", ..., ...],
) -> None:
    """Takes the racks of one size from `slack - 1` to `slack`. The larger racks are there already.

    The inner loops run over racks and in single precision throughout, so that they use vector instructions.
    """
    first_six, point = after.shape[1], np.float32(1 / unit)
    grown, profit = scratch[0], scratch[1]
    forced, zero = np.float32(forced_chance(slack) if slack else 1), np.float32(0)
    for start in range(first, end, BLOCK):
        stop = min(start + BLOCK, end)
        for level in range(len(PRICES)):
            at_price = values[level]
            held = at_price[start:stop]
            for rack in range(len(held)):
                profit[rack] = 0
            for letter in range(ALPHABET):
                if start >= first_six:
                    final = scores[letter, start - first_six : stop - first_six]
                    for rack in range(len(held)):
                        grown[rack] = np.float32(final[rack]) * point
                else:
                    larger = after[letter, start:stop]
                    for rack in range(len(held)):
                        grown[rack] = at_price[np.uint32(larger[rack])]
                ceiling: Any = np.float32(rival_ceiling(PRICES[level], appeal[letter], slack))
                curve: Any = np.float32(0.5 / ceiling if slack else 0)
                copies = left[letter, start:stop]
                for rack in range(len(held)):
                    gain = grown[rack] - held[rack]
                    wanted: Any = gain if gain > zero else zero
                    profit[rack] += np.float32(copies[rack]) * (
                        surplus(wanted, ceiling, curve) + forced * (gain - wanted)
                    )
            for rack in range(len(held)):
                held[rack] += profit[rack] / tiles
