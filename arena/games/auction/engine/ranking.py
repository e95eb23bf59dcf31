"""The best and worst racks of each size, by the table."""

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.leaves import CELLS, PRICE_COUNT, Leaves, blend, price_place, spell


def values_of_size(leaves: Leaves, size: int, slack: int, price: float) -> NDArray[np.float64]:
    first, end = leaves.starts[size : size + 2]
    table = np.asarray(leaves.values).reshape(-1, CELLS)[first:end]
    near, *weights = blend(leaves, slack, price_place(leaves, price))
    cells = [near, near + 1, near + PRICE_COUNT, near + PRICE_COUNT + 1]
    values: NDArray[np.float64] = (table[:, cells] * weights).sum(axis=1)
    return values


def extremes(
    leaves: Leaves, size: int, slack: int, price: float, count: int
) -> tuple[list[tuple[str, float]], list[tuple[str, float]]]:
    """The best racks from the top down, and the worst from the bottom up, with their values."""
    values = values_of_size(leaves, size, slack, price)
    order = np.argsort(-values, kind="stable")
    best, worst = (
        [(spell(leaves, leaves.starts[size] + rack), float(values[rack])) for rack in racks.tolist()]
        for racks in (order[:count], order[::-1][:count])
    )
    return best, worst
