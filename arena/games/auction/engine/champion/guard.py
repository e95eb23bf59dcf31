"""The defence against a rival that knows the bids beforehand, as one does that runs the champion's code.

Such a rival bids just under the best bid, time after time. Once it has shown that, it counts as the leader,
and the champion now and then bids less, so that the rival risks a letter that it does not want.
"""

from arena.games.auction.engine.champion.mind import BIDS, BySeat, Mind, Seats, best_two, fill

# A loser that raises the price takes a part of the gap below the best bid. Honest ones share about this much.
USUAL_PART = 0.4
PROOF = 25.0  # points beyond that
GRUDGE = 0.8  # the part of all weight that then goes to such rivals
STEP_DOWN = 0.06  # the chance of each lower bid, if no lower one was rolled
LIKELY = 0.5  # the least chance that such a bid beats the honest rivals
_WIDEST_GAP = 10
_MODULUS = 2147483647


def evidence(mind: Mind, bids: BySeat, seat: int) -> float:
    """The points by which this seat's bid raised the price, beyond the usual."""
    best, second = best_two(bids, seat)
    if bids[seat] >= best:
        return 0.0
    floor = max(second, best - _WIDEST_GAP, 0)
    return max(bids[seat] - floor, 0) - USUAL_PART / (mind.bidders - 1) * max(best - 1 - floor, 0)


def watch_bids(mind: Mind, seats: Seats, bids: BySeat) -> None:
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat and rival.room and rival.suspicion < PROOF:
            rival.suspicion = max(rival.suspicion + evidence(mind, bids, number), 0.0)


def _count_spies(mind: Mind, seats: Seats) -> int:
    spies = 0
    for number in range(mind.players):
        spies += seats[number].suspicion >= PROOF
    return spies


def turn_on_spies(mind: Mind, seats: Seats) -> None:
    spies = _count_spies(mind, seats)
    for number in range(mind.players if spies else 0):
        seat = seats[number]
        seat.weight += GRUDGE * ((seat.suspicion >= PROOF) / spies - seat.weight)


def mix_bids(mind: Mind, seats: Seats, best: int) -> int:
    """Fills `chances`, and rolls the dice. Most of the chance stays with the best bid."""
    chances, top, left = mind.chances, min(best, BIDS - 1), 1.0
    fill(chances, 0)
    for bid in range(1, top if _count_spies(mind, seats) else 0):
        clear, is_spied_on = 1.0, False
        for number in range(mind.players):
            rival = seats[number]
            if number != mind.seat and rival.room:
                is_spied_on |= rival.suspicion >= PROOF
                clear *= 1.0 if rival.suspicion >= PROOF else rival.at_most[bid - 1]
        if is_spied_on and clear >= LIKELY:
            chances[bid] = STEP_DOWN * left
            left -= chances[bid]
    chances[top] = left
    roll = _roll(mind)
    for bid in range(top if mind.seed >= 0 else 0):
        roll -= chances[bid]
        if roll < 0:
            return bid
    return best


def _roll(mind: Mind) -> float:
    """By the auction, so that a restart changes nothing."""
    dice = (mind.seed * 1009 + mind.round) % _MODULUS * 101 + mind.left
    for _ in range(3):
        dice = dice % _MODULUS * 48271 % _MODULUS
        dice = (dice ^ dice >> 13) * 69621 + mind.seed
    return dice % _MODULUS / _MODULUS
