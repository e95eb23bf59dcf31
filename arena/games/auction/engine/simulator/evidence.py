"""What the rivals' bids say of their concealed letters and styles."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from arena.engines.native import entry
from arena.games.auction.engine.leaves import Leaves, grow, whole_units
from arena.games.auction.engine.simulator.world import NO_BID, POINTS, Stage, advice_rows
from arena.games.auction.engine.styles import ALL_IN, AT_MOST, DUELLISTS, HABITUAL, STYLE_COUNT, TOP_BID

FAINTEST = 1e-20  # keeps single precision away from its slow, smallest numbers


class Beliefs(NamedTuple):
    """What is thought of the rivals while one letter is on sale."""

    guesses: Annotated[Any, "i1", ..., ...]  # [guess, place]: sorted concealed letters
    at_most: Annotated[Any, "f8", ..., ...]  # [seat, guess]: a running total of the weights
    evidence: Annotated[Any, "f4", ..., ..., ...]  # [seat, guess, style]
    habits: Annotated[Any, "f8", ..., ..., ...]  # [seat, letter, bid]: the chance of at most that bid


@entry
def grow_each(leaves: Leaves, racks: Annotated[Any, "i4", ...], letters: Annotated[Any, "i8", ...]) -> None:
    for guess in range(len(racks)):
        if racks[guess] < leaves.first_full:
            racks[guess] = grow(leaves, racks[guess], letters[guess])


@entry
def weigh(
    leaves: Leaves,
    stage: Stage,
    bids: Annotated[Any, "i8", ...],
    habits: Annotated[Any, "f8", ..., ..., ...],
    racks: Annotated[Any, "i4", ..., ...],
    evidence: Annotated[Any, "f4", ..., ..., ...],
    support: Annotated[Any, "f4", ..., ...],
    chances: Annotated[Any, "f4", ..., ...],
) -> None:
    """Bayes' rule for one auction's bids. `chances` is room to work in, by [row of AT_MOST, style]."""
    for seat in range(stage.players):
        if bids[seat] == NO_BID:
            continue
        # A rival that bid all its points may have wanted to bid more.
        all_in = bids[seat] == stage.world[POINTS + seat]
        low = min(whole_units(bids[seat], leaves.unit), ALL_IN if all_in else TOP_BID)
        high = ALL_IN if all_in else low
        habit = habits[seat, 0, high] - (habits[seat, 0, low - 1] if low else 0)
        strongest = FAINTEST
        for weight in support[seat]:
            strongest = max(strongest, weight)
        for row in range(len(chances)):
            for style in range(STYLE_COUNT):
                by_rack = AT_MOST[style, row, high] - (AT_MOST[style, row, low - 1] if low else 0)
                chances[row, style] = (by_rack + HABITUAL[style] * (habit - by_rack)) / strongest
        for guess in range(racks.shape[1]):
            duelling, selfish = advice_rows(leaves, stage, seat, racks[seat, guess])
            total = np.float32(0)
            for style in range(STYLE_COUNT):
                row = duelling if style < DUELLISTS else selfish
                weight = evidence[seat, guess, style] * chances[row, style] + np.float32(FAINTEST)
                evidence[seat, guess, style] = weight
                total += weight
            support[seat, guess] = total
