"""All that the champion knows in one seat, as records that compiled code changes in place.

There is one `MIND`, and a `SEAT` for everyone at the table. The champion's own seat holds the habits of all
its rivals together, which tell of each before its own bids can.
"""

import numpy as np

from arena.engines.portable import portable
from arena.games.auction.engine.champion.network import INPUTS, NARROW, OUTPUTS, WIDE, Array, Record
from arena.games.auction.engine.leaves import ALPHABET, FULL_BAG
from arena.games.auction.engine.market import price_level, telling
from arena.games.auction.rules import MAX_PLAYERS

BIDS = 64  # that are told apart; the last stands for every higher one too
NO_BID = NO_LETTER = -1
MAX_GUESSES = 256
TERMS = 16  # of the line that is fitted to a rival's bids
OUTLOOK = 28  # inputs that describe the champion's own rack
LOSE, WIN = range(2)

SEAT = np.dtype(
    [
        ("rack", "i8"),  # the letters that the champion can see
        ("room", "i8"),
        ("points", "i8"),
        ("level_total", "i8"),  # these two give the level of prices that a kibitzer there would learn
        ("level_auctions", "i8"),
        # The guesses at its whole rack. With no concealed letters there is one, and it is right.
        ("racks", "i4", MAX_GUESSES),
        ("weights", "f4", MAX_GUESSES),
        ("guess_values", "f4", (2, MAX_GUESSES)),  # [LOSE or WIN, guess]
        ("guess_worths", "f4", MAX_GUESSES),
        # What the letter on sale means to it, as means over the guesses.
        ("values", "f8", 2),  # [LOSE or WIN]
        ("blind_values", "f8", 2),  # if its rack were then filled at random
        ("worth", "f8"),  # to a kibitzer
        ("worth_spread", "f8"),
        ("wish", "f8"),  # the worth, or 0 if that is more
        ("wish_square", "f8"),
        ("keen", "f8"),  # the chance that it wants the letter badly
        ("keen_worth", "f8"),
        ("kibitzer_chances", "f8", BIDS),
        # Its habits in this game.
        ("bids_seen", "f8"),
        ("terms", "f8", TERMS),
        ("line", "f8", TERMS),  # the weight of each term in its bids
        ("doubt", "f8", (TERMS, TERMS)),  # the covariance of those weights
        ("fitted", "f8", 2),  # its next bid by its own line, and by the table's
        ("misses", "f8", 3),  # mean errors: of those two, and of the kibitzer's bid
        ("rates", "f8", 4),  # how often it bids as a kibitzer, as before, all in and 0
        ("moments", "f8", 4),  # means of its bids and their squares, and of its wishes and theirs
        ("noise", "f8"),  # how far its bids stray from the likeliest guesses
        ("surprise", "f8"),  # its last bid, less the one fitted
        ("round_surprises", "f8", ALPHABET),
        ("letter_biases", "f8", ALPHABET),
        ("last_bids", "i4", ALPHABET),
        ("last_bid", "i8"),
        # The forecast of its bid.
        ("forecast_inputs", "f4", INPUTS),
        ("at_most", "f4", BIDS),
        ("mean_bid", "f8"),
        ("bid_spread", "f8"),
        ("telling", "f8"),  # what a point more in its bid adds to the letter's worth to it
        ("all_in", "f8"),
        ("outcome", "f8"),  # the champion's lead from here if this seat gets the letter, before the price
    ],
    align=True,
)

MIND = np.dtype(
    [
        ("seat", "i8"),
        ("players", "i8"),
        ("hidden", "i8"),
        ("round", "i8"),
        ("left", "i8"),  # auctions, with the present one
        ("bidders", "i8"),
        ("contested", "?"),  # whether it and a rival both bid for the next letter
        ("letter", "i8"),  # the one that it has thought about, until it is sold
        ("unseen", "i8", ALPHABET),
        ("guesses", "i8"),
        ("copies", "u1", (ALPHABET, MAX_GUESSES)),  # [letter, guess]: how many it conceals
        ("pool", "u1", sum(FULL_BAG)),
        # The market in this game, from the rivals' bids.
        ("letter_prices", "f8", ALPHABET),
        ("letter_sales", "f8", ALPHABET),
        ("recent_price", "f8"),
        ("gap", "f8"),  # the mean from the best bid to the next
        # The open duel.
        ("fair", "f8"),
        ("winnings", "f8"),
        ("rival_winnings", "f8"),  # as a kibitzer counts them
        # Its thoughts on the letter.
        ("outlooks", "f4", (2, OUTLOOK)),  # [LOSE or WIN]
        ("context", "f4", INPUTS),
        ("payoffs", "f8", BIDS),  # [bid]: the lead that it brings by the end of the round
        ("win_chances", "f8", BIDS),
        ("none_above", "f8", BIDS),
        ("one_above", "f8", BIDS),
        ("hazards", "f8", BIDS),
        ("losses", "f8", BIDS),
        ("gains", "f8", TERMS),
        ("inputs", "f4", INPUTS),
        ("wide", "f4", WIDE),
        ("narrow", "f4", NARROW),
        ("outputs", "f4", OUTPUTS),
    ],
    align=True,
)


def blank_minds(count: int) -> tuple[Array, Array]:
    """By champion: its mind, and its row of seats."""
    return np.zeros(count, MIND), np.zeros((count, MAX_PLAYERS), SEAT)


@portable
def level_of(seat: Record) -> float:
    return price_level(seat.level_total, seat.level_auctions)


@portable
def best_two(bids: Array, without: int) -> tuple[int, int]:
    best = second = NO_BID
    for seat in range(len(bids)):
        if seat != without:
            best, second = max(best, bids[seat]), max(second, min(best, bids[seat]))
    return best, second


@portable
def learn_levels(seats: Array, bids: Array) -> None:
    best, second = best_two(bids, -1)
    for seat in range(len(bids)):
        rival = second if bids[seat] == best else best
        if rival != NO_BID:
            seats[seat].level_total += telling(rival)
            seats[seat].level_auctions += 1


@portable
def write(target: Array, start: int, numbers: tuple[float, ...]) -> int:
    """Returns the next free place."""
    for place in range(len(numbers)):
        target[start + place] = numbers[place]
    return start + len(numbers)


@portable
def fill(target: Array, value: float) -> None:
    for place in range(len(target)):
        target[place] = value
