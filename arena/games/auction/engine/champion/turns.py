"""What the champion does at each turn of a game. The bot, the coach and the league all call these."""

from typing import Annotated, Any

from arena.engines.native import entry
from arena.games.auction.engine.champion.aims import take_aim
from arena.games.auction.engine.champion.choice import best_bid, rank_rivals, weigh_bids
from arena.games.auction.engine.champion.forecast import forecast_bid
from arena.games.auction.engine.champion.guard import mix_bids, turn_on_spies, watch_bids
from arena.games.auction.engine.champion.guesses import (
    appraise_rival,
    deal_guesses,
    give_letter,
    thin_guesses,
    weigh_guesses,
)
from arena.games.auction.engine.champion.habits import fit_bid, forget_habits, learn_bid, learn_market
from arena.games.auction.engine.champion.mind import (
    BIDS,
    LOSE,
    NO_LETTER,
    WIN,
    BySeat,
    Mind,
    Seats,
    fill,
    learn_levels,
)
from arena.games.auction.engine.champion.network import FORECASTER, VALUER, Model
from arena.games.auction.engine.champion.values import describe_table, lead_after, look_ahead, value_blindly
from arena.games.auction.engine.leaves import ALPHABET, RACK_SIZE, Leaves, grow, table_value
from arena.games.auction.engine.open_duel import fair_price_of, is_open_duel, won_over


@entry
def start_round(
    leaves: Leaves,
    mind: Mind,
    seats: Seats,
    seat: int,
    number: int,
    concealed: Annotated[Any, "i8", ...],
    points: BySeat,
) -> None:
    """Round 1 starts a game. `points` are by seat.

    The mind's `rounds`, `seed` and `breadth` are the caller's to set.
    """
    mind.seat, mind.players, mind.hidden, mind.round = seat, len(points), len(concealed), number
    if number == 1:
        mind.fair = mind.winnings = mind.rival_winnings = 0.0
        forget_habits(leaves, mind, seats)
    room = RACK_SIZE - mind.hidden
    mind.left, mind.bidders, mind.letter = mind.players * room, mind.players, NO_LETTER
    mind.contested = room > 0
    for other in range(mind.players):
        seats[other].rack, seats[other].room, seats[other].points = 0, room, points[other]
        seats[other].total = points[other]
        fill(seats[other].round_surprises, 0)
    for letter in range(ALPHABET):
        mind.unseen[letter] = leaves.bag[letter]
    for letter in concealed:
        mind.unseen[letter] -= 1
        seats[seat].rack = grow(leaves, seats[seat].rack, letter)
    deal_guesses(leaves, mind, seats)


@entry
def think(leaves: Leaves, model: Model, mind: Mind, seats: Seats, letter: int) -> int:
    """Returns the bid. Call it once for each contested letter, before `study`."""
    own = seats[mind.seat]
    mind.letter = letter
    mind.unseen[letter] -= 1
    value_blindly(leaves, mind, own, letter)
    for outcome in (LOSE, WIN):
        look_ahead(leaves, mind, own, outcome)
    own.worth = own.values[WIN] - own.values[LOSE]
    # With letters concealed, no rival knows what this one is worth to the champion.
    keenest, next_keenest = 0.0 if mind.hidden else max(own.worth + 0.5, 0.0), 0.0
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room:
            value_blindly(leaves, mind, rival, letter)
            appraise_rival(leaves, mind, rival, own, letter)
            keenest, next_keenest = max(keenest, rival.wish), max(next_keenest, min(keenest, rival.wish))
            if is_open_duel(mind.players, mind.hidden):
                gains = own.blind_values[WIN] - own.blind_values[LOSE]
                mind.fair = (gains + rival.blind_values[WIN] - rival.blind_values[LOSE]) / 2
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room:
            threat = next_keenest if rival.wish == keenest else keenest
            fit_bid(leaves, mind, rival, own, letter, mind.fair or threat)
            forecast_bid(leaves, model[FORECASTER], mind, rival, own)
    take_aim(leaves, mind, seats)
    turn_on_spies(mind, seats)
    return mix_bids(mind, seats, decide(model, mind, seats))


def decide(model: Model, mind: Mind, seats: Seats) -> int:
    """The best bid, by the forecasts."""
    best_rival_bid = rank_rivals(mind, seats)
    describe_table(mind, seats)
    for number in range(mind.players):
        if seats[number].room:
            price = min(best_rival_bid, seats[number].points)
            seats[number].outcome = lead_after(model[VALUER], mind, seats, number, price)
    seats[mind.seat].outcome += mind.boldness
    weigh_bids(mind, seats)
    return best_bid(mind, seats)


@entry
def study(leaves: Leaves, mind: Mind, seats: Seats, bids: BySeat) -> None:
    """Learns from the bids for the letter that it has thought about. They are by seat, or NO_BID."""
    own = seats[mind.seat]
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room and rival.points:
            learn_bid(mind, rival, own, mind.letter, bids[number])
            if mind.hidden and bids[number] < rival.points:
                weigh_guesses(mind, rival, min(bids[number], BIDS - 1))
    learn_market(leaves, mind, own, mind.letter, bids)
    if not mind.hidden and mind.players > 2:  # the fair price guards a duel
        watch_bids(mind, seats, bids)
    if is_open_duel(mind.players, mind.hidden):
        mine, theirs = bids[mind.seat], bids[1 - mind.seat]
        mind.winnings += won_over(mind.fair, mine, theirs)
        by_table = fair_price_of(leaves, seats[0].rack, seats[1].rack, mind.letter)
        mind.rival_winnings += won_over(by_table, theirs, mine)


@entry
def sell(
    leaves: Leaves, mind: Mind, seats: Seats, letter: int, bids: BySeat, winner: int, price: int
) -> None:
    """Call it for every auction."""
    has_thought = mind.letter != NO_LETTER
    mind.unseen[letter] -= not has_thought
    learn_levels(seats, bids)
    buyer = seats[winner]
    if winner != mind.seat and seats[mind.seat].room:
        give_letter(leaves, buyer, letter)
    for number in range(mind.players):
        if has_thought and number != mind.seat and seats[number].room:
            thin_guesses(mind, seats[number])
    buyer.rack = grow(leaves, buyer.rack, letter)
    # A full rack is not appraised again.
    buyer.values[LOSE] = buyer.values[WIN] if has_thought else table_value(leaves, buyer.rack, 0, 0.0)
    buyer.room -= 1
    buyer.points -= price
    mind.bidders -= buyer.room == 0
    mind.left -= 1
    mind.letter = NO_LETTER
    mind.contested = seats[mind.seat].room > 0 and mind.bidders > 1
