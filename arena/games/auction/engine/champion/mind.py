"""All that the champion knows in one seat, as structures that compiled code changes in place.

There is one `Mind`, and a `Seat` for everyone at the table. The champion's own seat holds the habits of all
its rivals together, which tell of each before its own bids can.
"""

from typing import Annotated, Any

from arena.engines.native import Struct, struct
from arena.games.auction.engine.champion.network import INPUTS, Array, Units
from arena.games.auction.engine.leaves import ALPHABET, MOST_TILES
from arena.games.auction.engine.market import price_level, telling
from arena.games.auction.rules import MAX_PLAYERS

BIDS = 64  # that are told apart; the last stands for every higher one too
NO_BID = NO_LETTER = -1
MAX_GUESSES = 3276  # the racks of three letters
SEVEN_TERMS = 5
TERMS = 24  # of the line that is fitted to a rival's bids
OUTLOOK = 28  # inputs that describe the champion's own rack
LOSE, WIN = range(2)


@struct
class Seat(Struct):
    rack: int  # the letters that the champion can see
    room: int
    points: int
    total: int  # its points when the round began
    level_total: int  # these two give the level of prices that a kibitzer there would learn
    level_auctions: int
    # The guesses at its whole rack. With no concealed letters there is one, and it is right.
    guesses: int
    racks: Annotated[Any, "i4", MAX_GUESSES]
    concealed: Annotated[Any, "i8", MAX_GUESSES]  # two bits count each letter
    weights: Annotated[Any, "f4", MAX_GUESSES]
    guess_values: Annotated[Any, "f4", 2, MAX_GUESSES]  # [LOSE or WIN, guess]
    guess_worths: Annotated[Any, "f4", MAX_GUESSES]
    guess_roots: Annotated[Any, "f4", 2, MAX_GUESSES]  # [LOSE or WIN, guess]: as `seven_root`
    guess_wishes: Annotated[Any, "f4", MAX_GUESSES]  # a kibitzer's bid
    guess_bids: Annotated[Any, "f4", MAX_GUESSES]  # by its line
    # What the letter on sale means to it, as means over the guesses.
    values: Annotated[Any, "f8", 2]  # [LOSE or WIN]
    blind_values: Annotated[Any, "f8", 2]  # if its rack were then filled at random
    worth: float  # to a kibitzer
    worth_spread: float
    wish: float  # the worth, or 0 if that is more
    wish_square: float
    keen: float  # the chance that it wants the letter badly
    keen_worth: float
    seven_terms: Annotated[Any, "f8", SEVEN_TERMS]
    kibitzer_chances: Annotated[Any, "f8", BIDS]
    line_chances: Annotated[Any, "f8", BIDS]
    line_moments: Annotated[Any, "f8", 2]  # the mean of its bid by its line, and of the square
    # Its habits in this game.
    bids_seen: float
    terms: Annotated[Any, "f8", TERMS]
    line: Annotated[Any, "f8", TERMS]  # the weight of each term in its bids
    doubt: Annotated[Any, "f8", TERMS, TERMS]  # the covariance of those weights
    fitted: Annotated[Any, "f8", 2]  # its next bid by its own line, and by the table's
    misses: Annotated[Any, "f8", 3]  # mean errors: of those two, and of the kibitzer's bid
    rates: Annotated[Any, "f8", 4]  # how often it bids as a kibitzer, as before, all in and 0
    moments: Annotated[Any, "f8", 4]  # means of its bids and their squares, and of its wishes and theirs
    recent: Annotated[Any, "f8", 4]  # the same lately, of its bids and of those by its line
    kibitzer_trust: float  # the chance that it bids as one
    suspicion: float  # that it knows the bids beforehand
    noise: float  # how far its bids stray from the likeliest guesses
    surprise: float  # its last bid, less the one fitted
    round_surprises: Annotated[Any, "f8", ALPHABET]
    letter_biases: Annotated[Any, "f8", ALPHABET]
    last_bids: Annotated[Any, "i4", ALPHABET]
    last_bid: int
    # The forecast of its bid.
    forecast_inputs: Annotated[Any, "f4", INPUTS]
    at_most: Annotated[Any, "f4", BIDS]
    mean_bid: float
    bid_spread: float
    telling: float  # what a point more in its bid adds to the letter's worth to it
    all_in: float
    projection: float  # of its final total
    weight: float  # its part in the total that the champion's lead is over
    outcome: float  # the champion's lead from here if this seat gets the letter, before the price


@struct
class Mind(Struct):
    seat: int
    players: int
    hidden: int
    round: int
    rounds: int  # or 0, to play for the lead over the rivals' mean
    seed: int  # or -1, to make the likeliest bid
    breadth: int  # as `guesses.BREADTH`
    left: int  # auctions, with the present one
    bidders: int
    contested: bool  # whether it and a rival both bid for the next letter
    letter: int  # the one that it has thought about, until it is sold
    unseen: Annotated[Any, "i8", ALPHABET]
    pool: Annotated[Any, "u1", MOST_TILES]
    # The market in this game, from the rivals' bids.
    letter_prices: Annotated[Any, "f8", ALPHABET]
    letter_sales: Annotated[Any, "f8", ALPHABET]
    recent_price: float
    gap: float  # the mean from the best bid to the next
    # The open duel.
    fair: float
    winnings: float
    rival_winnings: float  # as a kibitzer counts them
    # Its thoughts on the letter.
    chance: float  # to win the game
    boldness: float  # what the letter is worth to that, beyond its points
    chances: Annotated[Any, "f8", BIDS]  # of each bid of its own
    outlooks: Annotated[Any, "f4", 2, OUTLOOK]  # [LOSE or WIN]
    context: Annotated[Any, "f4", INPUTS]
    payoffs: Annotated[Any, "f8", BIDS]  # [bid]: the lead that it brings by the end of the round
    win_chances: Annotated[Any, "f8", BIDS]
    none_above: Annotated[Any, "f8", BIDS]
    one_above: Annotated[Any, "f8", BIDS]
    hazards: Annotated[Any, "f8", BIDS]
    losses: Annotated[Any, "f8", BIDS]
    shares: Annotated[Any, "f8", BIDS]
    gains: Annotated[Any, "f8", TERMS]
    units: Units


Seats = Annotated[Any, Seat * MAX_PLAYERS]
BySeat = Annotated[Any, "i8", ...]


def level_of(seat: Any) -> float:
    return price_level(seat.level_total, seat.level_auctions)


def best_two(bids: Array, without: int) -> tuple[int, int]:
    best = second = NO_BID
    for seat in range(len(bids)):
        if seat != without:
            best, second = max(best, bids[seat]), max(second, min(best, bids[seat]))
    return best, second


def learn_levels(seats: Array, bids: Array) -> None:
    best, second = best_two(bids, -1)
    for seat in range(len(bids)):
        rival = second if bids[seat] == best else best
        if rival != NO_BID:
            seats[seat].level_total += telling(rival)
            seats[seat].level_auctions += 1


def write(target: Array, start: int, numbers: tuple[float, ...]) -> int:
    """Returns the next free place."""
    for place in range(len(numbers)):
        target[start + place] = numbers[place]
    return start + len(numbers)


def fill(target: Array, value: float) -> None:
    for place in range(len(target)):
        target[place] = value
