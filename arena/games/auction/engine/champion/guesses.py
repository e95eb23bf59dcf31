"""What a rival's rack may be, and so what the letter on sale is worth to it.

Concealed letters are guessed by a sample, drawn anew each round and weighted by the rival's bids. Strangers
bid on scales of their own, so a bid is first put on the kibitzer's scale, by the mean and spread of both.
"""

from math import sqrt

from arena.games.auction.engine.champion.mind import (
    BIDS,
    LOSE,
    MAX_GUESSES,
    WIN,
    Mind,
    Seat,
    Seats,
    fill,
    level_of,
)
from arena.games.auction.engine.kibitzer import NO_DUEL, affordable_bid, appraise_rack, duel_worth
from arena.games.auction.engine.leaves import ALPHABET, PRICES, Leaves, blend, blended_value, grid_place, grow

GUESSES_A_TABLE = 520  # shared among the rivals, so that a bid takes as long at any table
KEEN = 12.0
_FAINTEST = 1e-12


def deal_guesses(leaves: Leaves, mind: Mind, seats: Seats) -> None:
    """The dice follow from what the seat has seen, so the coach can repeat them."""
    mind.guesses = min(MAX_GUESSES, GUESSES_A_TABLE // (mind.players - 1)) if mind.hidden else 1
    tiles = 0
    for letter in range(ALPHABET):
        fill(mind.copies[letter], 0)
        for _ in range(mind.unseen[letter]):
            mind.pool[tiles] = letter
            tiles += 1
    dice = seats[mind.seat].rack * 1009 + mind.round
    for guess in range(mind.guesses):
        rack = 0
        for place in range(mind.hidden):
            dice = (dice % 2147483647 * 48271 + 11) % 2147483647
            other = place + (dice * (tiles - place) >> 31)
            letter = mind.pool[other]
            mind.pool[other], mind.pool[place] = mind.pool[place], letter
            mind.copies[letter, guess] += 1
            rack = grow(leaves, rack, letter)
        for seat in range(mind.players):
            seats[seat].racks[guess], seats[seat].weights[guess] = rack, 1.0


def appraise_rival(leaves: Leaves, mind: Mind, rival: Seat, own: Seat, letter: int) -> None:
    """The letter has left `unseen` already."""
    slack, price = mind.left - rival.room, level_of(rival)
    fill(rival.kibitzer_chances, 0)
    if not mind.hidden:
        other = own.rack if mind.players == 2 else NO_DUEL
        win, lose, worth, bid, _ = appraise_rack(
            leaves,
            rival.rack,
            other,
            0,
            letter,
            mind.unseen,
            rival.room,
            slack,
            rival.points,
            price,
            mind.rival_winnings,
        )
        rival.guess_values[WIN, 0], rival.guess_values[LOSE, 0], rival.guess_worths[0] = win, lose, worth
        rival.kibitzer_chances[min(bid, BIDS - 1)] = 1
    else:
        place = grid_place(PRICES, price)
        winning, losing = blend(leaves, slack, place), blend(leaves, slack - 1, place)
        # These look-ups miss the processor's cache. In a loop of their own, they overlap.
        for guess in range(mind.guesses):
            rack = rival.racks[guess]
            rival.guess_values[WIN, guess] = blended_value(leaves, grow(leaves, rack, letter), winning)
            rival.guess_values[LOSE, guess] = blended_value(leaves, rack, losing)
        copies = mind.unseen[letter] + 1
        for guess in range(mind.guesses):
            # A guess that holds copies of the letter left fewer in the bag to be drawn.
            rival.weights[guess] *= max(copies - mind.copies[letter, guess], 1e-4)
        _normalise(mind, rival)
        tempo = duel_worth(leaves, 0.0, 0, 1, letter, rival.room, slack, place) if mind.players == 2 else 0.0
        for guess in range(mind.guesses):
            worth = rival.guess_values[WIN, guess] - rival.guess_values[LOSE, guess] + tempo
            rival.guess_worths[guess] = worth
            bid = affordable_bid(worth, rival.room, rival.points, price)
            rival.kibitzer_chances[min(bid, BIDS - 1)] += rival.weights[guess]
    _summarise(mind, rival)


def weigh_guesses(mind: Mind, rival: Seat, bid: int) -> None:
    """Bayes' rule, with heavy tails. The noise is learnt too, so bids that tell nothing change little."""
    bids, bid_squares, wishes, wish_squares = rival.moments
    ratio = sqrt((max(wish_squares - wishes * wishes, 0.0) + 1) / (max(bid_squares - bids * bids, 0.0) + 1))
    scaled = max(wishes + (bid - bids) * ratio, 0.0)
    unit = 1 + 0.12 * scaled
    precision = 1 / (unit * (0.25 + 1.7 * rival.noise))
    for guess in range(mind.guesses):
        off = (scaled - max(rival.guess_worths[guess] + 0.5, 0.0)) * precision
        rival.weights[guess] *= 0.002 + 1 / ((1 + off * off) * (1 + off * off))
    _normalise(mind, rival)
    strayed = 0.0
    for guess in range(mind.guesses):
        strayed += rival.weights[guess] * abs(scaled - max(rival.guess_worths[guess] + 0.5, 0.0))
    rival.noise += (strayed / unit - rival.noise) / min(rival.bids_seen + 5, 30)
    _summarise(mind, rival)


def give_letter(leaves: Leaves, mind: Mind, rival: Seat, letter: int) -> None:
    for guess in range(mind.guesses):
        rival.racks[guess] = grow(leaves, rival.racks[guess], letter)


def _normalise(mind: Mind, rival: Seat) -> None:
    total = 0.0
    for guess in range(mind.guesses):
        total += rival.weights[guess]
    for guess in range(mind.guesses):
        rival.weights[guess] = rival.weights[guess] / total + _FAINTEST


def _summarise(mind: Mind, rival: Seat) -> None:
    win = lose = mean = square = wish = wish_square = keen = keen_worth = 0.0
    for guess in range(mind.guesses):
        weight, worth = rival.weights[guess], rival.guess_worths[guess]
        wanted = max(worth + 0.5, 0.0)
        win += weight * rival.guess_values[WIN, guess]
        lose += weight * rival.guess_values[LOSE, guess]
        mean += weight * worth
        square += weight * worth * worth
        wish += weight * wanted
        wish_square += weight * wanted * wanted
        keen += weight * (worth > KEEN)
        keen_worth += weight * worth * (worth > KEEN)
    rival.values[WIN], rival.values[LOSE] = win, lose
    rival.worth, rival.worth_spread = mean, sqrt(max(square - mean * mean, 0.0)) if mind.hidden else 0.0
    rival.wish, rival.wish_square = wish, wish_square
    rival.keen, rival.keen_worth = keen, (keen_worth + 0.01 * KEEN) / (keen + 0.01)
