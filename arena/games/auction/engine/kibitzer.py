"""Ranks choices at once by equity: word points, plus the leave, less the price.

In a second-price auction the best bid is the price at which winning and losing have the same equity.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from arena.games.auction.engine.leaves import (
    ALPHABET,
    CELLS,
    LETTER_BITS,
    LETTER_MASK,
    PRICE_COUNT,
    RACK_SIZE,
    Leaves,
    blend,
    blended_value,
    grow,
    price_place,
    rack_number,
    table_value,
)
from arena.games.auction.engine.market import forced_chance, rival_ceiling, surplus
from arena.games.auction.engine.open_duel import STAKE, fair_price_of
from arena.games.words.tiles import LETTERS

# What to keep back for each letter still to buy, as a part of the level of prices.
RESERVE = 0.5
# What each letter that a duellist is ahead of its rival adds to its bid, when it cannot see the rival's rack.
TEMPO = 0.7
NO_DUEL = -1


class Appraisal(NamedTuple):
    """`win` and `lose` are the points that the rest of the round will bring, before this letter's price."""

    win: float
    lose: float
    worth: float  # their difference, which in a duel allows for the rival
    bid: int
    is_fair: bool  # `worth` and `bid` are the fair price of an open duel


def appraise(
    leaves: Leaves,
    racks: Sequence[str],
    seat: int,
    hidden: int,
    letter: str,
    unseen: Sequence[int],
    auctions_left: int,
    points: int,
    price: float,
    winnings: float,
) -> Appraisal:
    """The arguments are as in a `Position`, which a bot has no time to build."""
    room = RACK_SIZE - len(racks[seat])
    held, code = rack_number(leaves, racks[seat]), LETTERS.index(letter)
    rival = rack_number(leaves, racks[1 - seat]) if len(racks) == 2 else NO_DUEL
    slack = auctions_left - room
    return appraise_rack(leaves, held, rival, hidden, code, unseen, room, slack, points, price, winnings)


def appraise_rack(
    leaves: Leaves,
    rack: int,
    rival: int,
    hidden: int,
    letter: int,
    unseen: Sequence[int],
    room: int,
    slack: int,
    points: int,
    price: float,
    winnings: float,
) -> Appraisal:
    """The one place that decides the kibitzer's bid. `rival` is the other's rack in a duel, or NO_DUEL."""
    place = price_place(leaves, price)
    win = leave_value(leaves, grow(leaves, rack, letter), slack, price, place, unseen)
    if not slack:  # the only bidder left cannot lose
        return Appraisal(win, win, 0.0, 0, False)
    lose = leave_value(leaves, rack, slack - 1, price, place, unseen)
    worth = win - lose
    if rival != NO_DUEL:
        if hidden == 0 and winnings < STAKE:
            fair = fair_price_of(leaves, rack, rival, letter)
            return Appraisal(win, lose, fair, max(0, min(points, round(fair))), True)
        worth = duel_worth(leaves, worth, rival, hidden, letter, room, slack, place)
    return Appraisal(win, lose, worth, affordable_bid(worth, room, points, price), False)


def quick_worth(leaves: Leaves, rack: int, letter: int, slack: int, place: float) -> float:
    """What the letter is worth by the table alone, which does not know what tiles have been seen."""
    win = table_value(leaves, grow(leaves, rack, letter), slack, place)
    return win - table_value(leaves, rack, slack - 1, place)


def duel_worth(
    leaves: Leaves, worth: float, rival: int, hidden: int, letter: int, room: int, slack: int, place: float
) -> float:
    """The rival's loss is a gain, so to win at price p brings `worth - p`, and to lose `p - theirs`.

    The half point makes the bid round to the nearest: with one rival, a tie is no worse than a narrow win.
    """
    if hidden:
        return worth + TEMPO * leaves.unit * (slack - room) - 0.5
    return (worth + quick_worth(leaves, rival, letter, room, place)) / 2 - 0.5


def points_needed(worth: float, room: int, price: float) -> float:
    """With this many points, the budget does not hold the bid back."""
    return worth + RESERVE * (room - 1) * price if worth > 0 else 0.0


def within_budget(worth: float, room: int, points: int, price: float) -> float:
    """Short of points, this letter and the later ones are cut in the same proportion."""
    needed = points_needed(worth, room, price)
    return worth * points / needed if needed > points else worth


def affordable_bid(worth: float, room: int, points: int, price: float) -> int:
    return max(0, min(points, ceil(within_budget(worth, room, points, price))))


def leave_value(
    leaves: Leaves, rack: int, slack: int, price: float, place: float, unseen: Sequence[int]
) -> float:
    """The table's value, corrected for the tiles that have been seen. `place` is the price's on the grid.

    One auction from the unseen tiles brings more or less profit than one from the full bag. That
    difference counts for each auction until the rack next grows.
    """
    cells = blend(leaves, slack, place)
    value = blended_value(leaves, rack, cells)
    if rack >= leaves.first_full:
        return value
    held = table_value(leaves, rack, max(slack - 1, 0), place)
    forced = forced_chance(slack)
    mean_ceiling = rival_ceiling(price, 1.0, max(slack, 1))
    own = leaves.spelling[rack]
    appeal, values, after, scores = leaves.appeal, leaves.values, leaves.after, leaves.scores
    has_six, point = rack >= leaves.first_six, leaves.point
    row = (rack - leaves.first_six if has_six else rack) * ALPHABET
    cell, near_cheap, near_dear, far_cheap, far_dear = cells
    # Sums over the tiles of the full bag, and over the unseen ones.
    tiles = gains = profits = unseen_tiles = unseen_gains = unseen_profits = purchases = 0.0
    for letter, copies in enumerate(leaves.bag):
        while own & LETTER_MASK == letter + 1:
            copies -= 1
            own >>= LETTER_BITS
        if not copies:
            continue
        # `grow` and `blended_value`, written out: in plain Python their calls would be half of a bid's time.
        if has_six:
            gain = scores[row + letter] * point - held
        else:
            near = after[row + letter] * CELLS + cell
            far = near + PRICE_COUNT
            gain = values[near] * near_cheap + values[near + 1] * near_dear - held
            gain += values[far] * far_cheap + values[far + 1] * far_dear
        if gain > 0:
            ceiling = mean_ceiling * appeal[letter]
            profit = surplus(gain, ceiling, 0.5 / ceiling)
            chance = gain / ceiling if gain < ceiling else 1.0
        else:
            profit, chance = forced * gain, forced
        left = unseen[letter]
        tiles += copies
        gains += copies * gain
        profits += copies * profit
        unseen_tiles += left
        unseen_gains += left * gain
        unseen_profits += left * profit
        purchases += left * chance
    if not unseen_tiles:
        return value
    buys = max(purchases / unseen_tiles, 1e-6)
    never_buys: float = (1 - buys) ** slack
    while_waiting = (unseen_profits / unseen_tiles - profits / tiles) * (1 - never_buys) / buys
    when_forced = (unseen_gains / unseen_tiles - gains / tiles) * never_buys
    return value + while_waiting + when_forced
