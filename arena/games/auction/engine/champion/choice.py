"""The bid that brings the greatest lead, given the forecasts and what each winner would mean.

A bid either wins at the best rival bid, or loses and may set the winner's price. Both count, so this one sum
covers buying, blocking, raising a price and leaving a bad letter to a rival.
"""

from math import ceil

from arena.games.auction.engine.champion.mind import BIDS, Mind, Seats, fill
from arena.games.auction.engine.open_duel import is_open_duel

# What it may lose to the fair prices of an open duel in a game.
RISKED = 4.0
_SURE = 0.97
_TINY = 1e-9


def rank_rivals(mind: Mind, seats: Seats) -> float:
    """Finds the chances of the two best rival bids, and returns the mean of the best."""
    none_above, one_above = mind.none_above, mind.one_above
    fill(none_above, 1)
    fill(one_above, 0)
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room:
            for bid in range(BIDS):
                at_most = rival.at_most[bid]
                one_above[bid] = one_above[bid] * at_most + none_above[bid] * (1 - at_most)
                none_above[bid] *= at_most
    mean = 0.0
    for bid in range(BIDS):
        mean += 1 - none_above[bid]
    return mean


def weigh_bids(mind: Mind, seats: Seats) -> None:
    """Fills `payoffs` and `win_chances`."""
    win, shares = seats[mind.seat].outcome, mind.shares
    none_above, hazards, losses, payoffs = mind.none_above, mind.hazards, mind.losses, mind.payoffs
    # When the best rival bid is this one, each rival is its maker in proportion to its hazard.
    fill(hazards, 0)
    fill(losses, 0)
    fill(shares, 0)
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room:
            for bid in range(BIDS):
                below = rival.at_most[bid - 1] if bid else 0.0
                hazard = max(rival.at_most[bid] - below, 0.0) / (rival.at_most[bid] + _TINY) + _TINY
                hazards[bid] += hazard
                losses[bid] += hazard * (
                    rival.outcome - rival.weight * rival.telling * (bid - rival.mean_bid)
                )
                shares[bid] += hazard * rival.weight

    won = 0.0
    for bid in range(BIDS):
        below = none_above[bid - 1] if bid else 0.0
        tie = max(none_above[bid] - below, 0.0)
        losses[bid] /= hazards[bid]
        shares[bid] /= hazards[bid]
        toss = 1 / (1 + max(hazards[bid] * none_above[bid] / (tie + _TINY), 1.0))
        payoffs[bid] = won + tie * (toss * (win - bid) + (1 - toss) * (losses[bid] + shares[bid] * bid))
        mind.win_chances[bid] = below + tie * toss
        won += tie * (win - bid)
    # `beyond` is how far the second rival bid is above this one. It and `share` count by the winner's weight.
    lost = beyond = share = 0.0
    for bid in range(BIDS - 1, -1, -1):
        above = 1 - none_above[bid]
        beyond += (above - mind.one_above[bid]) * share / max(above, _TINY)
        payoffs[bid] += lost + share * bid + beyond
        tie = max(none_above[bid] - (none_above[bid - 1] if bid else 0.0), 0.0)
        lost, share = lost + tie * losses[bid], share + tie * shares[bid]


def best_bid(mind: Mind, seats: Seats) -> int:
    points: int = seats[mind.seat].points
    least, most = 0, points
    if is_open_duel(mind.players, mind.hidden):
        # A bid can lose as much as it is off the fair price. Rounded up, that price loses nothing.
        stake = max(mind.winnings + RISKED, 0.0)
        least, most = (
            max(0, min(ceil(mind.fair - stake), points)),
            max(0, min(ceil(mind.fair + stake), points)),
        )
    best = least
    for bid in range(least + 1, min(most, BIDS - 2) + 1):
        if mind.payoffs[bid] > mind.payoffs[best] + 1e-6:
            best = bid
    for number in range(mind.players):
        rival = seats[number]
        if best == BIDS - 2 and number != mind.seat and rival.room and rival.all_in > _SURE:
            return max(best, min(most, rival.points - 1))  # to drain it
    return best
