"""Ten bidders written from the protocol alone: six competent, then two weak, then two erratic."""

from math import log, sin, sqrt
from typing import Any

import numpy as np

from experiments.league.kinds import roll
from experiments.league.outsiders.view import ALPHABET, Words, add

STYLES, COMPETENT = 10, 6
COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
VALUES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
TIERS = (4, 1, 2, 3, 5, 0, 2, 1, 4, 0, 0, 3, 2, 4, 2, 2, 0, 5, 7, 4, 1, 0, 0, 0, 0, 0)
VOWELS = (0, 4, 8, 14, 20)
# By tile of the bag: its letter, and which copy of that letter it is.
LETTERS = np.repeat(np.arange(ALPHABET), COUNTS)
COPIES = np.concatenate([np.arange(count) for count in COUNTS])


def tempered(view: Any, constant: float) -> float:
    return constant * (0.65 + 0.7 * view.temper)


def gain(words: Words, rack: int, letter: int) -> float:
    return words.mean_score[add(words, rack, letter)] - words.mean_score[rack]


def ratio(words: Words, view: Any) -> float:
    """How many times likelier the letter makes a seven. The padding keeps a dead rack at 1."""
    after = add(words, view.rack, view.letter)
    return (words.seven_chance[after] + 0.002) / (words.seven_chance[view.rack] + 0.002)


def sampler(words: Words, view: Any) -> float:
    """Finishes the rack at random with and without the letter, on the same draws to cancel some luck."""
    room, pool = view.rooms[view.seat], 0
    for letter in range(ALPHABET):
        pool += view.unseen[letter]
    guess = gain(words, view.rack, view.letter)
    if pool < 24:  # most draws would miss
        return tempered(view, 1.1) * guess
    total = 8.0 * guess  # so few samples need a prior
    for _ in range(12):
        rack, low, high, drawn = view.rack, 0, 0, 0  # a bit for each tile drawn, in two halves
        while drawn < room:
            tile = int(roll(view) * 98)
            bit, letter = 1 << (tile % 49), LETTERS[tile]
            if COPIES[tile] >= view.unseen[letter] or (low if tile < 49 else high) & bit:
                continue
            low, high = (low | bit, high) if tile < 49 else (low, high | bit)
            drawn += 1
            if drawn < room:
                rack = add(words, rack, letter)
            else:
                total += add(words, rack, view.letter) - add(words, rack, letter)
    return tempered(view, 1.1) * total / 20 + 0.5


def odds_maker(words: Words, view: Any) -> float:
    """Pays the same for each doubling of the chance, so it competes for early letters too."""
    return min(tempered(view, 10.0) * log(ratio(words, view)) + 1.0, tempered(view, 18.0))


def out_counter(words: Words, view: Any) -> float:
    """Prices the change in chance, until one letter is missing and the outs can be counted."""
    after = add(words, view.rack, view.letter)
    if view.rooms[view.seat] > 1:
        return tempered(view, 115.0) * (words.seven_chance[after] - words.seven_chance[view.rack]) + 0.5
    outs, pool = 0, 1
    for letter in range(ALPHABET):
        pool += view.unseen[letter]
        if view.unseen[letter] > 0 and add(words, view.rack, letter) - words.first_full >= 50:
            outs += view.unseen[letter]
    if after - words.first_full < 50:
        return 0.0 if outs else gain(words, view.rack, view.letter)
    missed = (1 - outs / pool) ** ((view.left - 1) / 3)  # rivals will take most of the later outs
    return tempered(view, 6.0 + 24.0 * missed)


def budgeter(words: Words, view: Any) -> float:
    """Shares an allowance over the letters to buy. The last get more, as they settle the seven."""
    share = tempered(view, 33.0) / (7 - view.hidden + 1) * (0.7 + 1.2 / view.rooms[view.seat])
    merit = ratio(words, view)
    return share * min(merit, 2.0) if merit > 1.1 else 0.0


def trader(words: Words, view: Any) -> float:
    """Trusts the market on what a letter costs, and the rack only on whether to buy."""
    edge = gain(words, view.rack, view.letter)
    going = 0.5 * view.top_bids[view.letter] + 0.3 * view.last_prices[view.letter] + 0.2 * view.mean_price
    return min(tempered(view, 1.15) * going + 1.0, 3.0 * edge)  # the cap stops two traders spiralling


def taxer(words: Words, view: Any) -> float:
    """Raises the price of what the richest rival seems to want, if it could live with the letter."""
    own, rival = gain(words, view.rack, view.letter), -1
    for seat in range(view.players):
        if seat != view.seat and view.rooms[seat] and (rival < 0 or view.points[seat] > view.points[rival]):
            rival = seat
    bid = tempered(view, 2.5) * sqrt(max(own, 0.0))
    if rival >= 0 and own > -1.0 and gain(words, view.bought[rival], view.letter) > 1.0:
        bid += tempered(view, 0.5) * min(view.mean_bids[rival], 6.0)
    return bid


def cheapskate(words: Words, view: Any) -> float:
    """Waits for the rivals to fill up, and so mostly gets what they left."""
    if gain(words, view.rack, view.letter) <= 0:
        return 0.0
    return tempered(view, 2.5 if view.left <= 3 * view.rooms[view.seat] else 0.9)


def scrabbler(words: Words, view: Any) -> float:
    """Goes by tiers and vowel balance, never by the word list, and has a weakness for big tiles."""
    vowels = 0
    for letter in VOWELS:
        vowels += view.held[letter]
    consonants = 7 - view.rooms[view.seat] - vowels
    if vowels >= 3 if view.letter in VOWELS else consonants >= 4:
        return 0.0
    worth = TIERS[view.letter] + 0.4 * VALUES[view.letter]
    return tempered(view, 0.8) * worth / (1 + 2 * view.held[view.letter])


def moody(words: Words, view: Any) -> float:
    """Sulks through some rounds and splashes out in others, with a shaky hand throughout."""
    mood = 1.0 + sin(2.4 * view.round + 40.0 * view.temper)
    return tempered(view, 0.7) * mood * mood * (gain(words, view.rack, view.letter) + 6.0 * roll(view) - 2.0)


def gambler(words: Words, view: Any) -> float:
    """Makes sudden large bids, and more of them when it is behind and the game is running out."""
    behind = 0
    for seat in range(view.players):
        behind = max(behind, view.points[seat] - view.points[view.seat])
    panic = min(behind / (25.0 * (view.rounds - view.round + 1)), 2.0)
    edge = gain(words, view.rack, view.letter)
    if edge > -2.0 and roll(view) < 0.06 + 0.12 * panic:
        return tempered(view, 12.0 + 25.0 * roll(view))
    return tempered(view, 0.5 + panic) * edge * 2.0 * roll(view)


def bid_as(style: int, words: Words, view: Any) -> float:
    if style == 0:
        return sampler(words, view)
    if style == 1:
        return odds_maker(words, view)
    if style == 2:
        return out_counter(words, view)
    if style == 3:
        return budgeter(words, view)
    if style == 4:
        return trader(words, view)
    if style == 5:
        return taxer(words, view)
    if style == 6:
        return cheapskate(words, view)
    if style == 7:
        return scrabbler(words, view)
    if style == 8:
        return moody(words, view)
    return gambler(words, view)
