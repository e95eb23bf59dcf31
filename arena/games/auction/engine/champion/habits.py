"""Learns within a game how each rival bids, and what each letter fetches.

A rival's bid is fitted as a weighted sum of terms, by recursive least squares. The fit starts at the
kibitzer's bid, and the terms let it reach bots that count chances, like certain letters, block or copy.
"""

from math import sqrt

from arena.games.auction.engine.champion.guesses import seven_terms
from arena.games.auction.engine.champion.mind import (
    BIDS,
    LOSE,
    NO_BID,
    TERMS,
    WIN,
    Mind,
    Seat,
    Seats,
    best_two,
    fill,
    level_of,
    write,
)
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.leaves import ALPHABET, Leaves

OWN_LINE, TABLE_LINE, KIBITZER = range(3)
AS_KIBITZER, AS_BEFORE, ALL_IN, ZERO, BY_LINE = range(5)
# By term: how far its weight may be from the kibitzer's, in units of the noise in a bid.
_LEEWAY = (
    *(1.5, 0.25, 0.25, 0.2, 1.5, 0.15, 1.0, 0.15, 1.5, 0.2, 1.0, 0.25, 0.4, 0.15, 0.2, 0.15),
    *(0.15, 0.2, 0.3, 0.3, 0.6, 0.15, 1.0, 0.15),
)
_SEVENS = 16  # the first of the terms for the chance of a seven


def forget_habits(leaves: Leaves, mind: Mind, seats: Seats) -> None:
    for letter in range(ALPHABET):
        mind.letter_prices[letter], mind.letter_sales[letter] = 5 * leaves.appeal[letter], 0
    mind.recent_price, mind.gap = 5.0, 2.0
    for number in range(mind.players):
        seat = seats[number]
        seat.level_total = seat.level_auctions = seat.last_bid = 0
        seat.bids_seen, seat.noise, seat.surprise, seat.suspicion = 0.0, 1.0, 0.0, 0.0
        seat.kibitzer_trust = 0.5
        fill(seat.line, 0)
        write(seat.line, 0, (0.5, 1.0))
        for term in range(TERMS):
            fill(seat.doubt[term], 0)
            seat.doubt[term, term] = _LEEWAY[term] * _LEEWAY[term]
        fill(seat.misses, 2)
        fill(seat.rates, 0.2)
        write(seat.moments, 0, (4.0, 40.0, 4.0, 40.0))
        write(seat.recent, 0, (4.0, 40.0, 4.0, 40.0))
        fill(seat.letter_biases, 0)
        fill(seat.last_bids, NO_BID)


def fit_bid(leaves: Leaves, mind: Mind, rival: Seat, table: Seat, letter: int, threat: float) -> None:
    """`threat` is the most that the letter seems to be worth to another seat."""
    gone = 1 - mind.left / (mind.players * (7 - mind.hidden))
    blind_win, blind_lose = max(rival.blind_values[WIN], 0.0), max(rival.blind_values[LOSE], 0.0)
    terms = (
        1.0,
        rival.worth,
        rival.wish - rival.worth,
        blind_win - blind_lose,
        sqrt(blind_win) - sqrt(blind_lose),
        rival.keen * (rival.keen_worth - 12),
        leaves.appeal[letter] - 1.0,
        threat,
        gone - 0.5,
        (gone - 0.5) * rival.wish,
        rival.room / 3 - 1.0,
        mind.letter_prices[letter] - 5.0,
        rival.letter_biases[letter] + table.letter_biases[letter],
        rival.surprise,
        rival.round_surprises[letter],
        (rival.values[LOSE] - 30) / 30 * (rival.wish + 2),
        rival.seven_terms[0],
        rival.seven_terms[1],
        rival.seven_terms[2],
        rival.seven_terms[3],
        rival.seven_terms[4],
        rival.seven_terms[0] * (rival.room == 1),
        1.0 * (rival.room == 1),
        (min(rival.points, 200) / 100 - 1) * (rival.wish + 2),
    )
    own = shared = 0.0
    for term in range(TERMS):
        rival.terms[term] = terms[term]
        own += terms[term] * rival.line[term]
        shared += terms[term] * table.line[term]
    rival.fitted[OWN_LINE], rival.fitted[TABLE_LINE] = _sensible(own), _sensible(shared)
    _bid_each_guess(mind, rival)


def _bid_each_guess(mind: Mind, rival: Seat) -> None:
    """Fills `guess_bids` and `line_chances`."""
    line, terms, most = rival.line, rival.terms, min(rival.points, BIDS - 1)
    by_worth, by_wish, rest = line[1] - line[2], line[2], rival.fitted[OWN_LINE]
    a, b = line[_SEVENS] + line[_SEVENS + 5] * (rival.room == 1), line[_SEVENS + 1]
    c, d, e = line[_SEVENS + 2], line[_SEVENS + 3], line[_SEVENS + 4]
    rest -= by_worth * rival.worth + by_wish * rival.wish + a * terms[_SEVENS] + b * terms[_SEVENS + 1]
    rest -= c * terms[_SEVENS + 2] + d * terms[_SEVENS + 3] + e * terms[_SEVENS + 4]
    bids, bid_squares, fits, fit_squares = rival.recent
    stretch = sqrt((max(bid_squares - bids * bids, 0.0) + 1) / (max(fit_squares - fits * fits, 0.0) + 1))
    if not mind.hidden:
        bids, fits, stretch = 0.0, 0.0, 1.0
    chances, mean, square = rival.line_chances, 0.0, 0.0
    fill(chances, 0)
    for guess in range(rival.guesses):
        worth, weight = rival.guess_worths[guess], rival.weights[guess]
        sevens = seven_terms(rival.guess_roots[LOSE, guess], rival.guess_roots[WIN, guess])
        fit = rest + by_worth * worth + by_wish * max(worth + 0.5, 0.0)
        fit += a * sevens[0] + b * sevens[1] + c * sevens[2] + d * sevens[3] + e * sevens[4]
        fit = min(max(fit, 0.0), most)
        mean, square = mean + weight * fit, square + weight * fit * fit
        rival.guess_bids[guess] = bid = min(max(bids + (fit - fits) * stretch, 0.0), most)
        chances[int(bid + 0.5)] += weight
    write(rival.line_moments, 0, (mean, square))
    # They are blurred upwards and then downwards, the more the higher the bid and the noisier the rival.
    for bid in range(most):
        moved = chances[bid] * _blur(rival, bid)
        chances[bid], chances[bid + 1] = chances[bid] - moved, chances[bid + 1] + moved
    for bid in range(most, 0, -1):
        moved = chances[bid] * _blur(rival, bid)
        chances[bid], chances[bid - 1] = chances[bid] - moved, chances[bid - 1] + moved


def _blur(rival: Seat, bid: int) -> float:
    width: float = rival.noise * (0.5 + 0.1 * bid)
    return width / (width + 1)


def usual_bid(rival: Seat, letter: int) -> int:
    """Its last for this letter, or else for any."""
    last: int = rival.last_bid if rival.last_bids[letter] == NO_BID else rival.last_bids[letter]
    return min(last, int(rival.points))


def learn_bid(mind: Mind, rival: Seat, table: Seat, letter: int, amount: int) -> None:
    bid, most = min(amount, BIDS - 1), min(rival.points, BIDS - 1)
    step = 1 / min(rival.bids_seen + 3, 60)
    for line in range(3):
        expected = rival.worth + 0.5 if line == KIBITZER else rival.fitted[line]
        missed = abs(bid - min(max(expected, 0.0), most))
        rival.misses[line] += step * (min(missed, 12.0) - rival.misses[line])
    habits = (
        rival.kibitzer_chances[bid],
        1.0 * (bid == usual_bid(rival, letter)),
        1.0 * (amount == rival.points),
        1.0 * (bid == 0),
    )
    moments = (1.0 * bid, 1.0 * bid * bid, rival.wish, rival.wish_square)
    recent = (1.0 * bid, 1.0 * bid * bid, rival.line_moments[0], rival.line_moments[1])
    for place in range(4):
        rival.recent[place] += (recent[place] - rival.recent[place]) / min(rival.bids_seen + 6, 60)
        rival.rates[place] += step * (habits[place] - rival.rates[place])
        rival.moments[place] += (moments[place] - rival.moments[place]) / (rival.bids_seen + 6)
    rival.surprise = _refit(mind, rival, rival.terms, bid, most)
    rival.round_surprises[letter] = rival.surprise
    rival.letter_biases[letter] += 0.15 * rival.surprise
    table.letter_biases[letter] += 0.15 / (mind.players - 1) * _refit(mind, table, rival.terms, bid, most)
    rival.last_bids[letter] = rival.last_bid = bid
    rival.bids_seen += 1
    table.bids_seen += 1


def learn_market(leaves: Leaves, mind: Mind, own: Seat, letter: int, bids: Array) -> None:
    best, second = best_two(bids, mind.seat)
    best = min(best, BIDS - 1)
    if not mind.letter_sales[letter]:
        mind.letter_prices[letter] = level_of(own) / 2 * leaves.appeal[letter]
    mind.letter_sales[letter] += 1
    step = 1 / min(mind.letter_sales[letter] + 1, 8)
    mind.letter_prices[letter] += step * (best - mind.letter_prices[letter])
    mind.recent_price += 0.15 * (best - mind.recent_price)
    mind.gap += (best - min(max(second, 0), best) - mind.gap) / min(own.level_auctions + 5, 100)


def _refit(mind: Mind, seat: Seat, terms: Array, bid: int, most: int) -> float:
    """Returns the surprise. A bid at either limit says only that the wish was at or beyond it."""
    fitted = 0.0
    for term in range(TERMS):
        fitted += terms[term] * seat.line[term]
    if (bid == 0 and fitted < 0) or (bid == most and fitted > most):
        return 0.0
    gains = mind.gains
    fill(gains, 0)
    for term in range(TERMS):
        for other in range(TERMS):
            gains[other] += seat.doubt[term, other] * terms[term]
    noise = 0.7 + 0.06 * (max(fitted, 0.0) + bid) / 2
    total = noise * noise
    for term in range(TERMS):
        total += gains[term] * terms[term]
    limit = 8 * sqrt(total)
    surprise = min(max(bid - fitted, -limit), limit)
    for term in range(TERMS):
        share = gains[term] / total
        seat.line[term] += share * surprise
        for other in range(TERMS):
            seat.doubt[term, other] -= share * gains[other]
    return min(max(surprise, -8.0), 8.0)


def _sensible(bid: float) -> float:
    return min(max(bid, -15.0), BIDS + 5.0)
