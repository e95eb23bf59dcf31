"""How each kind bids. Of the other seats it reads only what the protocol tells everyone."""

from math import ceil, cos, log, sqrt, tau
from typing import Any

import numpy as np

from arena.games.auction.engine.champion.mind import NO_BID, best_two, level_of
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.kibitzer import NO_DUEL, appraise_rack, quick_worth, within_budget
from arena.games.auction.engine.leaves import ALPHABET, PRICES, Leaves, codes, grid_place, grow, is_seven
from arena.games.auction.engine.open_duel import STAKE, fair_price_of, is_open_duel, won_over
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.tiles import LETTERS, VALUES
from experiments.league.kinds import Kind, roll
from experiments.league.outsiders.seat import outsiders_wish
from experiments.league.prospects import LUCK, POSTED_PRICE, Prospects, copies_held, prospect

_FACE = np.array([float(VALUES[letter]) for letter in LETTERS])
_VOWELS = tuple(codes("AEIOU"))
_TIERS = {"S": 4, "ER": 3, "AINTL": 2, "DC": 1, "OGMP": 0, "UHB": -1, "FKYVWZ": -3, "JQX": -5}
_LIKES = np.array([float(like) for letter in LETTERS for tier, like in _TIERS.items() if letter in tier])
_SHADOWS_PLACE = grid_place(PRICES, 10.0)


def _greatest_threat(leaves: Leaves, table: Array, seat: int, letter: int, left: int, place: float) -> float:
    threat = 0.0
    for other in range(len(table)):
        if other != seat and table[other].room:
            threat = max(
                threat, quick_worth(leaves, table[other].shown, letter, left - table[other].room, place)
            )
    return threat


def _expected_best(leaves: Leaves, table: Array, seat: int, letter: int, left: int) -> float:
    best = 0.0
    for other in range(len(table)):
        rival = table[other]
        if other != seat and rival.room:
            worth = quick_worth(leaves, rival.shown, letter, left - rival.room, _SHADOWS_PLACE)
            best = max(best, min(worth + rival.excess, rival.points))
    return best


def _bargain(leaves: Leaves, prospects: Prospects, own: Any, rack: int, passes: float) -> float:
    """With one letter to go it counts the unseen tiles exactly."""
    if not leaves.first_six <= rack < leaves.first_full:
        return prospect(prospects.bargains, rack, passes)
    tiles = value = 0.0
    for letter in range(ALPHABET):
        tiles += own.unseen[letter]
        value += own.unseen[letter] * (grow(leaves, rack, letter) - leaves.first_full)
    value, passes = value / tiles, min(passes, 15.0)
    while passes > 0:
        profit = 0.0
        for letter in range(ALPHABET):
            score = grow(leaves, rack, letter) - leaves.first_full
            profit += own.unseen[letter] * max(score - POSTED_PRICE - value, 0.0)
        value += min(passes, 1.0) * LUCK * profit / tiles
        passes -= 1
    return value


def _by_rule_of_thumb(leaves: Leaves, own: Any, letter: int) -> float:
    """Likes the letters of RETAINS, shuns pairs, balances vowels, and counts only near the end."""
    _, taste, for_seven, for_outs = own.knobs
    grown = grow(leaves, own.rack, letter)
    if own.room == 1:
        return for_seven if is_seven(leaves, grown) else -10.0
    if own.room == 2:
        outs = 0
        for last in range(ALPHABET):
            outs += own.unseen[last] * is_seven(leaves, grow(leaves, grown, last))
        return for_outs * (min(outs, 30) - 8)
    vowels = 0
    for vowel in _VOWELS:
        vowels += copies_held(leaves, own.rack, vowel)
    excess = vowels - 0.4 * (RACK_SIZE - own.room)
    balance = -2 * excess if letter in _VOWELS else excess
    return taste * (_LIKES[letter] + balance - 3 * copies_held(leaves, own.rack, letter))


def bid_of(
    leaves: Leaves,
    prospects: Prospects,
    view: Any,
    table: Array,
    seat: int,
    hidden: int,
    letter: int,
    left: int,
) -> int:
    """For a contested letter."""
    own = table[seat]
    kind, slack = own.kind, left - own.room
    offset, first, second, third = own.knobs
    gone = 1 - left / (len(table) * (RACK_SIZE - hidden))
    price = level_of(own)
    if kind in (Kind.SHADED.value, Kind.INFLATED.value):
        price *= second
    elif kind == Kind.FIXED_PRICE:
        price, first = first, 1.0
    elif kind != Kind.KIBITZER:
        price = max(price * third, PRICES[0])
    place = grid_place(PRICES, price)

    if kind <= Kind.FIXED_PRICE or kind == Kind.KIBITZER or kind == Kind.SHADOW:
        rival = table[1 - seat].shown if len(table) == 2 else NO_DUEL
        winnings = own.winnings if kind == Kind.KIBITZER else STAKE
        _, _, worth, bid, _ = appraise_rack(
            leaves, own.rack, rival, hidden, letter, own.unseen, own.room, slack, own.points, price, winnings
        )
        if kind == Kind.KIBITZER:
            return bid
        if kind == Kind.SHADOW:
            wish = max(worth, min(_expected_best(leaves, table, seat, letter, left) - first, worth + second))
        else:
            wish = first * worth
    elif kind == Kind.HUNTER:
        before, after = prospects.sevens[own.rack, 0], prospects.sevens[grow(leaves, own.rack, letter), 0]
        wish = first * (after**second - before**second) if before else _FACE[letter] / 2 - offset
    elif kind == Kind.ODDS_PLAYER:
        after = prospect(prospects.sevens, grow(leaves, own.rack, letter), slack * second)
        before = prospect(prospects.sevens, own.rack, (slack - 1) * second)
        wish = first * (after - before) + third * (_FACE[letter] - 2)
    elif kind == Kind.BARGAIN_HUNTER:
        after = _bargain(leaves, prospects, own, grow(leaves, own.rack, letter), slack * second)
        wish = first * (after - _bargain(leaves, prospects, own, own.rack, (slack - 1) * second))
    elif kind == Kind.RULE_OF_THUMB:
        wish = _by_rule_of_thumb(leaves, own, letter)
    elif kind == Kind.OUTSIDER:
        wish = outsiders_wish(leaves, prospects.words, view, table, seat, letter, left)
    elif kind == Kind.RANDOM:
        return min(int(roll(own) * (int(offset) + 1)), own.points)
    elif kind == Kind.CONSTANT:
        return min(int(offset), own.points)
    else:
        worth = quick_worth(leaves, own.rack, letter, slack, place)
        if kind == Kind.BLOCKER:
            wish = first * worth + second * _greatest_threat(leaves, table, seat, letter, left, place)
        elif kind == Kind.RAISER:
            wish = max(worth, min(first * own.best_bids[letter] - offset, worth + second))
        elif kind == Kind.EARLY_BUYER:
            wish = first * worth + second * (0.5 - gone)
        else:
            wish = worth * (first + (second - first) * gone)
    wish += offset + own.tastes[letter]
    if own.noise:
        wish += own.noise * (1 + abs(wish) / 10) * sqrt(-2 * log(roll(own))) * cos(tau * roll(own))
    if kind != Kind.OUTSIDER:
        wish = within_budget(wish - 0.5, own.room, own.points, level_of(own)) + 0.5
    return max(0, min(own.points, ceil(wish - 0.5)))


def remember_bids(
    leaves: Leaves, table: Array, hidden: int, letter: int, left: int, bids: Array, shadowed: bool
) -> None:
    """Before the sale. Only a table with a shadow needs each seat's `excess`."""
    best, second = best_two(bids, -1)
    for seat in range(len(table)):
        own, rival = table[seat], second if bids[seat] == best else best
        if rival != NO_BID and bids[seat] != NO_BID:
            own.best_bids[letter] += 0.3 * (min(rival, 30) - own.best_bids[letter])
            if shadowed and bids[seat]:
                worth = quick_worth(leaves, own.shown, letter, left - own.room, _SHADOWS_PLACE)
                own.excess += 0.05 * (min(bids[seat], 30) - worth - own.excess)
            if is_open_duel(len(table), hidden):
                fair = fair_price_of(leaves, table[0].rack, table[1].rack, letter)
                own.winnings += won_over(fair, bids[seat], rival)
