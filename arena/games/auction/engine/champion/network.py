"""The champion's two small networks, and the file that holds them.

The sums run in a fixed order and call no library, so every processor gives the same bids.
"""

from pathlib import Path
from typing import Any

import numpy as np

from arena.engines.portable import portable

# A NumPy record, which compiled code reads and writes in place.
Record = Any
Array = Any

INPUTS, WIDE, NARROW, OUTPUTS = 64, 96, 32, 16
NETWORK = np.dtype(
    [
        ("first", "<f4", (INPUTS, WIDE)),
        ("first_bias", "<f4", WIDE),
        ("second", "<f4", (WIDE, NARROW)),
        ("second_bias", "<f4", NARROW),
        ("last", "<f4", (NARROW, OUTPUTS)),
        ("last_bias", "<f4", OUTPUTS),
    ]
)
# A model is an array of two networks.
FORECASTER, VALUER = range(2)
MODEL_FILE = Path(__file__).with_name("model.npy")


def load_model() -> Array:
    return np.load(MODEL_FILE)


@portable
def run_network(network: Record, mind: Record) -> None:
    """From the mind's `inputs` to its `outputs`."""
    _layer(mind.inputs, network.first, network.first_bias, mind.wide, 0.0)
    _layer(mind.wide, network.second, network.second_bias, mind.narrow, 0.0)
    _layer(mind.narrow, network.last, network.last_bias, mind.outputs, -np.inf)


@portable
def _layer(given: Array, weights: Array, bias: Array, sums: Array, floor: float) -> None:
    for out in range(len(sums)):
        sums[out] = bias[out]
    for row in range(0, len(given), 4):  # four rows at a time keep the vector units busy
        a, b, c, d = given[row], given[row + 1], given[row + 2], given[row + 3]
        for out in range(len(sums)):
            sums[out] += (a * weights[row, out] + b * weights[row + 1, out]) + (
                c * weights[row + 2, out] + d * weights[row + 3, out]
            )
    for out in range(len(sums)):
        sums[out] = max(sums[out], np.float32(floor))


@portable
def rough_exp(x: Any) -> Any:
    """Within 3% from -5 to 5, and made of products alone. It takes and gives single precision."""
    power = np.float32(1) + min(max(x, np.float32(-20)), np.float32(20)) / np.float32(512)
    for _ in range(9):
        power *= power
    return power
