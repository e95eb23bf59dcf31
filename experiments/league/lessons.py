"""What a learning champion notes down as it plays."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from arena.games.auction.engine.champion.forecast import CURVES, SHARP, centre_of, telling_unit
from arena.games.auction.engine.champion.habits import BY_LINE, usual_bid
from arena.games.auction.engine.champion.mind import BIDS, LOSE, WIN, Mind, Seat, Seats, level_of, write
from arena.games.auction.engine.champion.network import INPUTS, Array, Network
from arena.games.auction.engine.champion.values import POINTS_AN_OUTPUT, describe_table, lead_after
from arena.games.auction.engine.kibitzer import quick_worth
from arena.games.auction.engine.leaves import PRICES, Leaves, grid_place

# How much of a position's target comes from beyond the next position: the λ of TD(λ).
FORESIGHT = 0.75

POSITION = np.dtype(
    [
        ("inputs", "f4", INPUTS),
        ("target", "f4"),  # for the valuer's output
        ("lead", "f4"),  # in the whole round, as it seemed then
        ("seat", "i4"),
    ]
)
RIVAL_BID = np.dtype(
    [
        ("inputs", "f4", INPUTS),
        ("centres", "f4", CURVES),
        ("sharp", "f4", SHARP),  # the chance that each sharp guess gave the bid
        ("bid", "f4"),
        ("most", "f4"),  # that could be told apart
        # Both in units of the doubt about the letter's worth to the rival:
        ("hint", "f4"),  # how far the bid was above the forecast
        ("truth", "f4"),  # and how far the worth was above the guess
    ]
)


class Lessons(NamedTuple):
    positions: Annotated[Any, POSITION, ...]
    bids: Annotated[Any, RIVAL_BID, ...]
    counts: Annotated[Any, "i8", ...]  # how many there are of each
    bids_an_auction: int  # how many of the rivals' it notes


def blank_lessons(auctions: int, bids_an_auction: int = 1) -> Lessons:
    bids = np.zeros(auctions * bids_an_auction, RIVAL_BID)
    return Lessons(np.zeros(auctions, POSITION), bids, np.zeros(2, np.int64), bids_an_auction)


def note_bid(leaves: Leaves, lessons: Lessons, mind: Mind, rival: Seat, rack: int, amount: int) -> None:
    """Before the champion studies the bid. `rack` is the rival's true one."""
    lesson, bid = lessons.bids[lessons.counts[1]], min(amount, BIDS - 1)
    lessons.counts[1] += 1
    for place in range(INPUTS):
        lesson.inputs[place] = rival.forecast_inputs[place]
    for curve in range(CURVES):
        lesson.centres[curve] = centre_of(rival, curve)
    as_before, all_in = bid == usual_bid(rival, mind.letter), amount == rival.points
    write(lesson.sharp, 0, (rival.kibitzer_chances[bid], 1.0 * as_before, 1.0 * all_in, 1.0 * (bid == 0)))
    lesson.sharp[BY_LINE] = rival.line_chances[bid]
    lesson.bid, lesson.most = bid, min(rival.points, BIDS - 1)
    worth = quick_worth(
        leaves, rack, mind.letter, mind.left - rival.room, grid_place(PRICES, level_of(rival))
    )
    lesson.hint = telling_unit(rival) * (bid - rival.mean_bid) / (rival.worth_spread + 2)
    lesson.truth = (worth - rival.values[WIN] + rival.values[LOSE]) / (rival.worth_spread + 2)


def note_position(
    lessons: Lessons, valuer: Network, mind: Mind, seats: Seats, winner: int, price: int, so_far: float
) -> None:
    """After the champion has studied the bids. `so_far` is its lead by prices and by every full rack."""
    describe_table(mind, seats)
    lead = so_far + lead_after(valuer, mind, seats, winner, price)
    if seats[winner].room == 1:  # its true score is in `so_far`
        lead -= seats[winner].values[WIN] * (1 if winner == mind.seat else -1 / (mind.players - 1))
    lesson = lessons.positions[lessons.counts[0]]
    lessons.counts[0] += 1
    for place in range(INPUTS):
        lesson.inputs[place] = mind.units.inputs[place]
    lesson.target, lesson.lead, lesson.seat = mind.units.outputs[0], lead, mind.seat


def set_targets(lessons: Lessons, first: int, leads: Array) -> None:
    """For the positions of a round, given each seat's lead at its end. It spoils `leads`."""
    for number in range(lessons.counts[0] - 1, first - 1, -1):
        lesson = lessons.positions[number]
        lesson.target += (leads[lesson.seat] - lesson.lead) / POINTS_AN_OUTPUT
        leads[lesson.seat] += (1 - FORESIGHT) * (lesson.lead - leads[lesson.seat])
