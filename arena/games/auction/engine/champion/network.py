"""The champion's two small networks, and the file that holds them.

The sums run in a fixed order and call no library, so every processor gives the same bids.
"""

from math import inf
from pathlib import Path
from typing import Annotated, Any

from arena.engines.native import Struct, single, struct

# Compiled code passes arrays of many types, and their elements are plain numbers there.
Array = Any

INPUTS, WIDE, NARROW, OUTPUTS = 72, 96, 32, 16
FORECASTER, VALUER = range(2)
MODEL_FILE = Path(__file__).with_name("model.bin")  # the bytes of a `Model`, little-endian


@struct
class Network(Struct):
    first: Annotated[Any, "f4", INPUTS, WIDE]
    first_bias: Annotated[Any, "f4", WIDE]
    second: Annotated[Any, "f4", WIDE, NARROW]
    second_bias: Annotated[Any, "f4", NARROW]
    last: Annotated[Any, "f4", NARROW, OUTPUTS]
    last_bias: Annotated[Any, "f4", OUTPUTS]


@struct
class Units(Struct):
    inputs: Annotated[Any, "f4", INPUTS]
    wide: Annotated[Any, "f4", WIDE]
    narrow: Annotated[Any, "f4", NARROW]
    outputs: Annotated[Any, "f4", OUTPUTS]


Model = Annotated[Any, Network * 2]  # [FORECASTER or VALUER]


def load_model() -> Model:
    return (Network * 2).from_buffer_copy(MODEL_FILE.read_bytes())


def run_network(network: Network, units: Units) -> None:
    """From the `inputs` to the `outputs`."""
    _layer(units.inputs, network.first, network.first_bias, units.wide, 0.0)
    _layer(units.wide, network.second, network.second_bias, units.narrow, 0.0)
    _layer(units.narrow, network.last, network.last_bias, units.outputs, -inf)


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
        sums[out] = max(sums[out], single(floor))


def rough_exp(x: Any) -> Any:
    """Within 3% from -5 to 5, and made of products alone. It takes and gives single precision."""
    power = single(1) + min(max(x, single(-20)), single(20)) / single(512)
    for _ in range(9):
        power *= power
    return power
