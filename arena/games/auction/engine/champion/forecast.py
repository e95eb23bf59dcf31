"""The chance of each bid from one rival.

The forecaster network mixes three logistic curves, which it also shifts and widens, with five sharp
guesses: that the rival bids as a kibitzer, as it did before, all that it has, nothing, or by its line.
"""

from math import sqrt

from arena.engines.native import single
from arena.games.auction.engine.champion.habits import (
    ALL_IN,
    AS_BEFORE,
    AS_KIBITZER,
    BY_LINE,
    KIBITZER,
    OWN_LINE,
    TABLE_LINE,
    ZERO,
    usual_bid,
)
from arena.games.auction.engine.champion.mind import BIDS, LOSE, WIN, Mind, Seat, fill, level_of, write
from arena.games.auction.engine.champion.network import INPUTS, Network, rough_exp, run_network
from arena.games.auction.engine.leaves import Leaves

# The outputs: the odds of each curve and each sharp guess, then the curves' shifts and widths.
CURVES, SHARP = 3, 5
SHIFTS = CURVES + SHARP
WIDTHS = SHIFTS + CURVES
TELLING = WIDTHS + CURVES
SHIFT_UNITS = (2.0, 2.0, 8.0)
NARROWEST = 0.1


def centre_of(rival: Seat, curve: int) -> float:
    """Before the network shifts it."""
    centre: float = rival.fitted[curve] if curve <= TABLE_LINE else rival.moments[0]
    return centre


def telling_unit(rival: Seat) -> float:
    unit: float = rival.worth_spread / (rival.bid_spread + 1)
    return unit


def forecast_bid(leaves: Leaves, network: Network, mind: Mind, rival: Seat, own: Seat) -> None:
    _describe(leaves, mind, rival, own)
    for place in range(INPUTS):
        rival.forecast_inputs[place] = mind.units.inputs[place]
    run_network(network, mind.units)
    outputs, at_most = mind.units.outputs, rival.at_most
    most_likely = outputs[0]
    for part in range(SHIFTS):
        most_likely = max(most_likely, outputs[part])
    total = single(0)
    for part in range(SHIFTS):
        outputs[part] = rough_exp(outputs[part] - most_likely)
        total += outputs[part]
    for part in range(SHIFTS):
        outputs[part] /= total

    for bid in range(BIDS):
        at_most[bid] = outputs[CURVES + AS_KIBITZER] * rival.kibitzer_chances[bid]
        at_most[bid] += outputs[CURVES + BY_LINE] * rival.line_chances[bid]
    at_most[usual_bid(rival, mind.letter)] += outputs[CURVES + AS_BEFORE]
    at_most[0] += outputs[CURVES + ZERO]
    rival.all_in = outputs[CURVES + ALL_IN]
    for bid in range(1, BIDS):
        at_most[bid] += at_most[bid - 1]
    for curve in range(CURVES):
        edge = single(centre_of(rival, curve) + SHIFT_UNITS[curve] * outputs[SHIFTS + curve] - 0.5)
        steepness = single(1 / (NARROWEST + rough_exp(outputs[WIDTHS + curve])))
        share = outputs[curve]
        for bid in range(BIDS):
            at_most[bid] += share / (single(1) + rough_exp((edge - single(bid)) * steepness))
    for bid in range(min(rival.points, BIDS - 1), BIDS):
        at_most[bid] = 1

    mean = square = 0.0
    for bid in range(BIDS):
        mean += 1 - at_most[bid]
        square += (2 * bid + 1) * (1 - at_most[bid])
    rival.mean_bid, rival.bid_spread = mean, sqrt(max(square - mean * mean, 0.0))
    rival.telling = outputs[TELLING] * telling_unit(rival)


def _describe(leaves: Leaves, mind: Mind, rival: Seat, own: Seat) -> None:
    letter, slack, usual = mind.letter, mind.left - rival.room, usual_bid(rival, mind.letter)
    bids, squares, wishes, _ = rival.moments
    fitted, shared = rival.fitted[OWN_LINE], rival.fitted[TABLE_LINE]
    table = (
        1 / (mind.players - 1),
        mind.players / 14,
        1 / (mind.bidders - 1),
        1.0 * (mind.hidden == 0),
        1.0 * (mind.hidden == 0 and mind.players == 2),
        mind.hidden / 4,
        level_of(own) / 15,
        mind.recent_price / 10,
        mind.letter_prices[letter] / 10,
        leaves.appeal[letter] - 1.0,
        mind.fair / 10,
        1.0 * (mind.rival_winnings > 0),
    )
    position = (
        rival.room / 4,
        1.0 * (rival.room == 1),
        1.0 * (rival.room == 2),
        3 / (slack + 2),
        slack / (slack + 20),
        rival.terms[8] * 2,
        min(rival.points, 100) / 50,
        10 / (rival.points + 10),
        rival.values[LOSE] / 30,
        rival.worth / 10,
        rival.wish / 10,
        min(max(rival.worth, -3.0), 3.0) / 3,
        sqrt(rival.worth_spread),
        2 * sqrt(rival.keen),
        rival.keen_worth / 20,
        rival.kibitzer_chances[0],
        (rival.blind_values[WIN] - rival.blind_values[LOSE]) / 10,
        rival.terms[7] / 10,
        own.worth / 10,
        0.4 * (mind.hidden > 0),
    )
    fits = (
        fitted / 10,
        min(max(fitted, -3.0), 3.0) / 3,
        (shared - fitted) / 3,
        sqrt(abs(shared - fitted)),
        (rival.worth - fitted) / 5,
        sqrt(abs(rival.worth + 0.5 - fitted)),
        (usual - fitted) / 10,
        sqrt(abs(usual - max(fitted, 0.0))) / 2,
        rival.surprise / 3,
        sqrt(abs(rival.surprise)),
        rival.round_surprises[letter] / 3,
        rival.letter_biases[letter] / 2,
    )
    habits = (
        2 / sqrt(rival.bids_seen + 1),
        2 / sqrt(own.bids_seen + 1),
        sqrt(rival.misses[OWN_LINE]),
        sqrt(rival.misses[TABLE_LINE]),
        sqrt(rival.misses[KIBITZER]),
        (rival.misses[TABLE_LINE] - rival.misses[OWN_LINE]) / (rival.misses[OWN_LINE] + 0.3),
        2 * rival.rates[AS_KIBITZER],
        3 * sqrt(max(1 - rival.rates[AS_KIBITZER], 0.0)) - 2,
        2 * rival.rates[AS_BEFORE],
        2 * rival.rates[ALL_IN],
        2 * rival.rates[ZERO],
        bids / 10,
        (bids - wishes) / 5,
        sqrt(max(squares - bids * bids, 0.0)) / 5,
        sqrt(rival.noise),
        1.0 * (rival.last_bids[letter] < 0),
        rival.last_bid / 15,
        rival.line[1],
        (rival.line_moments[0] - max(fitted, 0.0)) / 3,
        sqrt(sqrt(max(rival.line_moments[1] - rival.line_moments[0] ** 2, 0.0))),
        2 * rival.line_chances[0],
        rival.seven_terms[0] / 15,
        rival.seven_terms[2] / 5,
        rival.seven_terms[4],
        (rival.recent[0] - rival.recent[2]) / 2,
        sqrt(rival.recent[1]) / 10,
        sqrt(rival.guesses / 1000),
        2 * rival.kibitzer_trust - 1,
    )
    fill(mind.units.inputs, 0)
    place = write(mind.units.inputs, 0, table)
    place = write(mind.units.inputs, place, position)
    place = write(mind.units.inputs, place, fits)
    write(mind.units.inputs, place, habits)
