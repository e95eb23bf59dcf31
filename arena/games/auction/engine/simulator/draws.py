"""The luck of each iteration: the concealed letters, the rivals' styles and bids, and the tiles to come.

It is drawn before any bid is tried, so every candidate meets the same luck. An iteration's luck follows
from the seed and its number alone, however the iterations are split into blocks.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.random import default_rng

from arena.engines.native import entry
from arena.games.auction.engine.leaves import ALPHABET, Leaves, grow
from arena.games.auction.engine.simulator.evidence import Beliefs
from arena.games.auction.engine.simulator.world import (
    BAG,
    NO_BID,
    POINTS,
    RACK,
    ROOM,
    WIDTH,
    Array,
    Stage,
    advice_rows,
    copy_world,
    pick,
)
from arena.games.auction.engine.styles import ALL_IN, AT_MOST, DUELLISTS, HABITUAL, KIBITZER, STYLE_COUNT

# How many guesses a rival gets, before it is dealt whatever the earlier rivals have left.
TRIES = 6
# The places of one rival's dice. Two for each try follow, then one for each concealed letter.
_STYLE_DIE, _HABIT_DIE, _BID_DIE, _FIRST_TRY = range(4)
_FIRST_TILE = _FIRST_TRY + 2 * TRIES


class Draws(NamedTuple):
    """Each by iteration first."""

    worlds: Annotated[Any, "i4", ..., ...]
    concealed: Annotated[Any, "i1", ..., ..., ...]  # [seat, place]
    styles: Annotated[Any, "i8", ..., ...]  # [seat]
    bids: Annotated[
        Any, "i8", ..., ...
    ]  # [seat]: in the present auction, with NO_BID for the seat that is choosing
    letters: Annotated[Any, "i8", ..., ...]  # [ply]: the first is the letter on sale
    dice: Annotated[Any, "f8", ..., ..., ...]  # [ply, seat], and one more for a tie


class Dealer:
    def __init__(self, leaves: Leaves, stage: Stage, beliefs: Beliefs, plies: int, seed: int) -> None:
        self._leaves, self._stage, self._beliefs, self._plies = leaves, stage, beliefs, plies
        self._for_rivals, self._for_tiles, self._for_play = default_rng(seed).spawn(3)
        self._dealt = 0

    def deal(self, count: int) -> Draws:
        """The next iterations."""
        stage, plies = self._stage, self._plies
        draws = Draws(
            np.empty((count, WIDTH), np.int32),
            np.zeros((count, stage.players, stage.hidden), np.int8),
            np.full((count, stage.players), KIBITZER),
            np.full((count, stage.players), NO_BID),
            np.empty((count, plies), np.int64),
            self._for_play.random((count, plies, stage.players + 1)),
        )
        per_rival = _FIRST_TILE + stage.hidden if stage.hidden else _FIRST_TRY
        rival_dice = self._for_rivals.random((count, stage.players, per_rival))
        tile_dice = self._for_tiles.random((count, plies))
        bag, advice = np.empty(ALPHABET, np.int32), np.full((stage.players, 2), -1)
        _deal(self._leaves, stage, self._beliefs, self._dealt, rival_dice, tile_dice, draws, bag, advice)
        self._dealt += count
        return draws


def _draw_tile(bag: Array, die: float) -> int:
    tiles = 0
    for copies in bag:
        tiles += copies
    place, letter = int(die * tiles), 0
    while place >= bag[letter]:
        place -= bag[letter]
        letter += 1
    bag[letter] -= 1
    return letter


def _still_there(letters: Array, unseen: Array, bag: Array) -> float:
    """The chance that the tiles of a guess are not among those dealt to the earlier rivals."""
    chance, repeats = 1.0, 0
    for place in range(len(letters)):
        letter = letters[place]
        repeats = repeats + 1 if place and letter == letters[place - 1] else 0
        if bag[letter] <= repeats:
            return 0.0
        chance *= (bag[letter] - repeats) / (unseen[letter] - repeats)
    return chance


def _deal_concealed(
    stage: Stage, beliefs: Beliefs, seat: int, dice: Array, bag: Array, letters: Array
) -> int:
    """Returns the guess that was dealt, or else the last one tried."""
    total, guess = beliefs.at_most[seat, -1], 0
    for die in range(_FIRST_TRY, _FIRST_TILE, 2):
        guess = pick(beliefs.at_most[seat], dice[die] * total)
        if total and dice[die + 1] < _still_there(beliefs.guesses[guess], stage.world[BAG:], bag):
            for place in range(stage.hidden):
                letters[place] = beliefs.guesses[guess, place]
                bag[letters[place]] -= 1
            return guess
    for place in range(stage.hidden):
        letters[place] = _draw_tile(bag, dice[_FIRST_TILE + place])
    return guess


def _pick_style(evidence: Array, die: float) -> int:
    total = 0.0
    for weight in evidence:
        total += weight
    total *= die
    for style in range(STYLE_COUNT - 1):
        total -= evidence[style]
        if total < 0:
            return style
    return STYLE_COUNT - 1


@entry
def _deal(
    leaves: Leaves,
    stage: Stage,
    beliefs: Beliefs,
    first: int,
    rival_dice: Annotated[Any, "f8", ..., ..., ...],
    tile_dice: Annotated[Any, "f8", ..., ...],
    draws: Draws,
    bag: Annotated[Any, "i4", ...],
    advice: Annotated[Any, "i8", ..., ...],
) -> None:
    for number in range(len(draws.worlds)):
        world = draws.worlds[number]
        copy_world(stage.world, world)
        # Those dealt first get the truest sample, so bidders go before full racks, and take turns to lead.
        for turn in range(2 * stage.players):
            seat = (first + number + turn) % stage.players
            if seat == stage.seat or (world[ROOM + seat] > 0) != (turn < stage.players):
                continue
            dice, concealed, guess = rival_dice[number, seat], draws.concealed[number, seat], 0
            if stage.hidden:
                guess = _deal_concealed(stage, beliefs, seat, dice, world[BAG:], concealed)
            for letter in concealed:
                world[RACK + seat] = grow(leaves, world[RACK + seat], letter)
            if not world[ROOM + seat]:
                continue
            style = draws.styles[number, seat] = _pick_style(beliefs.evidence[seat, guess], dice[_STYLE_DIE])
            if stage.hidden or advice[seat, 0] < 0:
                advice[seat, 0], advice[seat, 1] = advice_rows(leaves, stage, seat, world[RACK + seat])
            if dice[_HABIT_DIE] < HABITUAL[style]:
                bid = pick(beliefs.habits[seat, stage.letter], dice[_BID_DIE])
            else:
                bid = pick(AT_MOST[style, advice[seat, 0 if style < DUELLISTS else 1]], dice[_BID_DIE])
            points = world[POINTS + seat]
            draws.bids[number, seat] = points if bid == ALL_IN else min(bid * leaves.unit, points)
        for letter in range(ALPHABET):
            bag[letter] = world[BAG + letter]
        draws.letters[number, 0] = stage.letter
        for ply in range(1, draws.letters.shape[1]):
            draws.letters[number, ply] = _draw_tile(bag, tile_dice[number, ply])
