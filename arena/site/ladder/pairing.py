"""Chooses who plays next, so that games go where the order is least sure."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, hypot, sqrt
from random import Random

from arena.stats.rating import ELO

NEIGHBOURS = 5  # on each side, with whom a bot's order is in question
FLOOR = 0.02  # of doubt, so that any two may meet and the ladder stays connected
HOUSE_STAKE = 0.1  # how much a house bot's place matters, beside a team's
MATCH_SECONDS = 10
MOST_DEALS = 25
FIRST_DEALS = 2


@dataclass(frozen=True, slots=True)
class Contender:
    version: int
    rating: float
    deviation: float
    pace: float | None  # seconds a game
    house: bool = False


def doubt(one: Contender, other: Contender) -> float:
    """The chance that the two are in the wrong order."""
    return erfc(abs(one.rating - other.rating) / hypot(one.deviation, other.deviation) / sqrt(2)) / 2


def least_sure(field: Sequence[Contender], dice: Random) -> Contender:
    """A draw, by how much a game would move a bot's rating and how much that would matter."""
    ranked = sorted(field, key=lambda each: each.rating)
    weights = []
    for place, each in enumerate(ranked):
        around = ranked[max(0, place - NEIGHBOURS) : place] + ranked[place + 1 : place + 1 + NEIGHBOURS]
        at_stake = (FLOOR + sum(doubt(each, other) for other in around)) * (HOUSE_STAKE if each.house else 1)
        weights.append(each.deviation**2 * at_stake / _cost(each))
    return dice.choices(ranked, weights)[0]


def rivals_for(focus: Contender, field: Sequence[Contender], count: int, dice: Random) -> list[Contender]:
    """A draw, by how much a game against each would tell for the time that it takes."""

    def wait(rival: Contender) -> float:
        chance = 1 / (1 + exp(-abs(focus.rating - rival.rating) / ELO))
        return dice.expovariate(
            (FLOOR + doubt(focus, rival)) * (FLOOR + chance * (1 - chance)) / _cost(rival)
        )

    return sorted((rival for rival in field if rival.version != focus.version), key=wait)[:count]


def deals_for(paces: Sequence[float | None], rotations: int) -> int:
    """Slow bots get short matches, so that they hold a core no longer than they must."""
    slowest = max((pace for pace in paces if pace), default=0.001)
    most = FIRST_DEALS if None in paces else MOST_DEALS
    return max(1, min(most, int(MATCH_SECONDS / (slowest * rotations))))


def _cost(contender: Contender) -> float:
    """In matches of the usual length: a slow bot's shortest match, one deal, may be much longer."""
    return max(1, 2 * (contender.pace or 0) / MATCH_SECONDS)
