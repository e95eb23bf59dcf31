"""One possible truth behind a position, and how its auctions play out.

A world is a row of integers: for each seat its rack, room, points and spare points, then the bag. *Spare*
is how many fewer points the seat could have had without changing any bid that it has made in this world.
"""

from math import ceil
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.kibitzer import (
    affordable_bid,
    duel_worth,
    leave_value,
    points_needed,
    quick_worth,
    within_budget,
)
from arena.games.auction.engine.leaves import ALPHABET, Leaves, codes, grow, price_place, rack_number
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.styles import ALL_IN, BLIND, DUELLISTS, LOWEST_ADVICE, SCALE, TOP_BID
from arena.games.auction.rules import MAX_PLAYERS

# Compiled code passes arrays of many types, and their elements are plain numbers there.
Array = Any

RACK, ROOM, POINTS, SPARE, BAG = (MAX_PLAYERS * part for part in range(5))
WIDTH = BAG + ALPHABET
NO_BID = -1
PLENTY = 1 << 30


class Stage(NamedTuple):
    """A position, as compiled code reads it."""

    seat: int
    players: int
    hidden: int
    letter: int
    auctions_left: int
    world: Annotated[Any, "i4", ...]  # with the rivals' concealed letters still in the bag
    prices: Annotated[Any, "f8", ...]  # [seat]
    places: Annotated[Any, "f8", ...]  # [seat]: its price on the table's grid


def stage_of(leaves: Leaves, position: Position) -> Stage:
    players = position.rules.players
    world: NDArray[np.int32] = np.zeros(WIDTH, np.int32)
    world[RACK : RACK + players] = [rack_number(leaves, rack) for rack in position.racks]
    world[ROOM : ROOM + players] = position.rooms
    world[POINTS : POINTS + players] = position.points
    world[SPARE:BAG] = PLENTY
    world[BAG:] = position.unseen
    return Stage(
        position.seat,
        players,
        position.rules.hidden,
        codes(position.letter)[0],
        position.auctions_left,
        world,
        np.array(position.prices, np.float64),
        np.array([price_place(leaves, price) for price in position.prices]),
    )


def copy_world(source: Array, target: Array) -> None:
    for field in range(WIDTH):
        target[field] = source[field]


def pick(at_most: Array, die: float) -> int:
    """The first place at which a running total exceeds `die`."""
    low, high = 0, len(at_most) - 1
    while low < high:
        middle = (low + high) // 2
        if at_most[middle] > die:
            high = middle
        else:
            low = middle + 1
    return low


def _against_rival(leaves: Leaves, stage: Stage, world: Array, seat: int, letter: int, worth: float) -> float:
    if stage.players > 2:
        return worth
    room, slack, rival = world[ROOM + seat], world[ROOM + 1 - seat], world[RACK + 1 - seat]
    return duel_worth(leaves, worth, rival, stage.hidden, letter, room, slack, stage.places[seat])


def _row(worth: float, room: int, points: int, price: float, unit: int) -> int:
    bid = ceil(within_budget(worth, room, points, price) / unit)
    return min(max(bid, LOWEST_ADVICE), TOP_BID) - LOWEST_ADVICE


def advice_rows(leaves: Leaves, stage: Stage, seat: int, rack: int) -> tuple[int, int]:
    """What a kibitzer with this rack would bid for the letter on sale, as rows of the styles' tables.

    The first is for the styles that allow for the rival in a duel, and the second for those that do not.
    """
    room, price, place = stage.world[ROOM + seat], stage.prices[seat], stage.places[seat]
    slack, points = stage.auctions_left - room, stage.world[POINTS + seat]
    if stage.hidden:
        worth = quick_worth(leaves, rack, stage.letter, slack, place)
    else:  # there is only one rack to try, so the kibitzer's whole sum is affordable
        unseen = stage.world[BAG:]
        worth = leave_value(leaves, grow(leaves, rack, stage.letter), slack, price, place, unseen)
        worth -= leave_value(leaves, rack, slack - 1, price, place, unseen)
    duelling = _against_rival(leaves, stage, stage.world, seat, stage.letter, worth)
    return _row(duelling, room, points, price, leaves.unit), _row(worth, room, points, price, leaves.unit)


def later_bids(
    leaves: Leaves,
    stage: Stage,
    habits: Array,
    styles: Array,
    dice: Array,
    world: Array,
    letter: int,
    left: int,
    bids: Array,
) -> None:
    """Fills `bids` for an auction after the first. Each seat has one style and one die."""
    for seat in range(stage.players):
        room, points = world[ROOM + seat], world[POINTS + seat]
        if room == 0 or room == left:
            bids[seat] = 0 if room else NO_BID
            continue
        if styles[seat] == BLIND:
            habit = pick(habits[seat, letter], dice[seat])
            needed = PLENTY if habit == ALL_IN else habit * leaves.unit
            bids[seat] = min(needed, points)
        else:
            worth = quick_worth(leaves, world[RACK + seat], letter, left - room, stage.places[seat])
            if styles[seat] < DUELLISTS:
                worth = _against_rival(leaves, stage, world, seat, letter, worth)
            worth *= SCALE[styles[seat]]
            needed = ceil(points_needed(worth, room, stage.prices[seat]))
            bids[seat] = affordable_bid(worth, room, points, stage.prices[seat])
        world[SPARE + seat] = min(world[SPARE + seat], points - needed)


def top_bids(bids: Array) -> tuple[int, int, int]:
    """The best bid, how many made it, and the second best, which is 0 for a lone bidder."""
    best, tied, second = NO_BID, 0, 0
    for bid in bids:
        if bid > best:
            best, tied, second = bid, 1, max(second, best)
        elif bid > NO_BID:
            tied += bid == best
            second = max(second, bid)
    return best, tied, second


def nth_bidder(bids: Array, amount: int, skip: int) -> int:
    for seat in range(len(bids)):
        if bids[seat] == amount:
            if skip == 0:
                return seat
            skip -= 1
    return NO_BID


def sell(leaves: Leaves, world: Array, letter: int, winner: int, price: int) -> None:
    world[RACK + winner] = grow(leaves, world[RACK + winner], letter)
    world[ROOM + winner] -= 1
    world[POINTS + winner] -= price


def play_auction(
    leaves: Leaves,
    stage: Stage,
    habits: Array,
    styles: Array,
    dice: Array,
    world: Array,
    letter: int,
    left: int,
    bids: Array,
) -> tuple[int, int]:
    """Returns the winner and the price. The die after the seats' breaks a tie."""
    world[BAG + letter] -= 1
    later_bids(leaves, stage, habits, styles, dice, world, letter, left, bids)
    best, tied, price = top_bids(bids)
    winner = nth_bidder(bids, best, int(dice[stage.players] * tied))
    sell(leaves, world, letter, winner, price)
    return winner, price
