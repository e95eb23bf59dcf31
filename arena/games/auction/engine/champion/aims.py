"""From points to the game: how much each rival counts, and what a letter is worth to the chance to win.

Each seat's final total is taken to be its projection plus luck, so that the chances to win are as the
exponentials of the projections. A rack either makes a seven or does not, which is why risk has a price.
"""

from math import sqrt

from arena.engines.native import single
from arena.games.auction.engine.champion.mind import LOSE, WIN, Mind, Seats
from arena.games.auction.engine.champion.network import rough_exp
from arena.games.auction.engine.leaves import SLACKS, Leaves, table_value

LAST_ROUNDS = 3  # before these, a lead in points is as good an aim
# Standard deviations, as parts of what a seven adds: of a round, and of the end of one.
ROUND_LUCK, LAST_LUCK = 0.38, 0.1
PACE_ROUNDS = 12  # a seat's pace so far is trusted by half after so many
NERVE = 0.7  # the part of a rack's value that stands for its chance of a seven, and not for prices saved
# Where a seven adds only so much to the chance to win, it plays half for that and half for points.
HALF_URGENT = 0.03
_LONGEST_ODDS = 50.0
_MOST_SLACK = SLACKS[-1]


def _range_of_scores(leaves: Leaves) -> tuple[float, float]:
    """About what a rack scores without a seven, and what a seven adds."""
    low = 0.65 * table_value(leaves, 0, 0, 0.0)
    return low, max(table_value(leaves, 0, _MOST_SLACK, 0.0) - low, 1.0)


def _chance(seven: float, gap: float, lead: float, odds: float) -> float:
    """`lead` is added if no seven comes, and both are in units of luck. `odds` are against, without it."""
    without, made = rough_exp(single(-lead)), rough_exp(single(-lead - gap))
    chance: float = (1 - seven) / (1 + odds * without) + seven / (1 + odds * made)
    return chance


def _project(mind: Mind, seats: Seats, low: float, gap: float) -> float:
    """Each seat's final total. Returns the unit of luck."""
    later, pending, evidence = mind.rounds - mind.round, 0.0, mind.round - 1 + PACE_ROUNDS
    for number in range(mind.players):
        seat, value = seats[number], seats[number].values[LOSE]
        seat.projection = seat.points + value + seat.total * later / evidence
        if number != mind.seat:
            pending += max((value - low) * (low + gap - value), 0.0) / (mind.players - 1)
    return 0.8 * sqrt(gap * gap * (later * ROUND_LUCK * ROUND_LUCK + LAST_LUCK * LAST_LUCK) + pending / 2)


def _weigh_rivals(mind: Mind, seats: Seats, luck: float) -> float:
    """By their chances to win. Returns the odds against the champion."""
    best, total = -1e18, 0.0
    for number in range(mind.players):
        if number != mind.seat:
            best = max(best, seats[number].projection)
    for number in range(mind.players):
        seats[number].weight = rough_exp(single((seats[number].projection - best) / luck))
        total += seats[number].weight * (number != mind.seat)
    for number in range(mind.players):
        seats[number].weight /= total
    odds: float = total * rough_exp(single((best - seats[mind.seat].projection) / luck))
    return min(max(odds, 1 / _LONGEST_ODDS), _LONGEST_ODDS)


def _even_price(worth: float, losing: float, winning: float, gap: float, odds: float) -> float:
    """At which getting the letter gives the same chance as going without, by the two chances of a seven."""
    without, price, step = _chance(losing, gap, -losing * gap, odds), 0.0, gap / 2
    for _ in range(10):
        price += step if _chance(winning, gap, worth - winning * gap - price, odds) > without else -step
        step /= 2
    return price


def take_aim(leaves: Leaves, mind: Mind, seats: Seats) -> None:
    """Finds each rival's `weight`, and the champion's `chance` and `boldness`."""
    own, zeal, mind.boldness = seats[mind.seat], 0.0, 0.0
    if mind.rounds:
        low, gap = _range_of_scores(leaves)
        luck = _project(mind, seats, low, gap)
        odds, worth = _weigh_rivals(mind, seats, luck), own.values[WIN] - own.values[LOSE]
        losing = min(max((own.values[LOSE] - low) / gap, 0.0), 1.0)
        winning = min(max((own.values[WIN] - low) / gap, 0.0), 1.0)
        mind.chance = _chance(losing, gap / luck, -losing * gap / luck, odds)
        urgency = mind.chance * (1 - mind.chance) * gap / luck
        zeal = urgency / (urgency + HALF_URGENT) * (mind.rounds - mind.round < LAST_ROUNDS)
        if abs(worth) < gap:
            price = luck * _even_price(worth / luck, losing, winning, gap / luck, odds)
            mind.boldness = NERVE * zeal * (price - worth)
    for number in range(mind.players):
        seats[number].weight = zeal * seats[number].weight + (1 - zeal) / (mind.players - 1)
