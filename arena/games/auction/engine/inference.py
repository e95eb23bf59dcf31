"""Guesses each rival's concealed letters and style from its bids.

Every rival has the same *guesses*: all possible sets of concealed letters if they are few, or else a sample.
A pair of a guess and a style is weighted by how likely it made that rival's bids. The blind style finds all
guesses equally likely, so against a rival whose bids tell nothing only the tiles seen count.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from arena.engines.native.layout import packed
from arena.games.auction.engine.leaves import ALPHABET, LETTER_BITS, LETTER_MASK, MOST_TILES, Leaves, codes
from arena.games.auction.engine.position import Position, Seen
from arena.games.auction.engine.simulator.evidence import FAINTEST, Beliefs, grow_each, weigh
from arena.games.auction.engine.simulator.world import NO_BID, stage_of
from arena.games.auction.engine.styles import AT_MOST, PRIOR, STYLE_COUNT, Habits

MAX_GUESSES = 4096  # enough for every set of three letters
_CHANGE_OF_STYLE = 0.02  # the chance of one between rounds
_WAYS = np.array([[comb(tiles, held) for held in range(8)] for tiles in range(MOST_TILES + 1)], np.float64)


class Rivals:
    """One seat's opinion of the others through one game. It takes each round's auctions from the first."""

    def __init__(self, leaves: Leaves, players: int, seed: int) -> None:
        self._leaves, self._packed, self._seed = leaves, packed(leaves), seed
        self.habits = Habits(players, leaves.unit)
        self._round = 0
        self._prior = np.ones(1)  # [guess]: by the tiles seen alone
        self._evidence = np.tile(PRIOR.astype(np.float32), (players, 1, 1))

    def observe(self, seen: Seen) -> None:
        position = seen.position
        self._enter(position)
        self._prior = self._with_letter_drawn(position)
        letter = codes(position.letter)[0]
        bids = [NO_BID if bid is None else bid for bid in seen.bids]
        for seat, room in enumerate(position.rooms):
            # A bid that could not matter, or could only be 0, says nothing.
            if seat == position.seat or room == position.auctions_left or not position.points[seat]:
                bids[seat] = NO_BID
        stage = stage_of(self._leaves, position)
        habits = self.habits.at_most(slice(letter, letter + 1))
        chances = np.empty((AT_MOST.shape[1], STYLE_COUNT), np.float32)
        weigh(
            self._packed, stage, np.array(bids), habits, self._racks, self._evidence, self._support, chances
        )
        for seat, bid in enumerate(bids):
            if bid != NO_BID:
                self.habits.add(seat, letter, bid, position.points[seat])
        self._give(seen.winner, position.letter)

    def beliefs(self, position: Position) -> Beliefs:
        at_most = self.weights(position).cumsum(axis=1)
        return Beliefs(self.guesses, at_most, self._evidence, self.habits.at_most())

    def weights(self, position: Position, *, from_bids: bool = True) -> NDArray[np.float64]:
        """By [seat, guess], in proportion to their chances. A row is all 0 if the sample has died out."""
        self._enter(position)
        support = self._support if from_bids else np.ones_like(self._support)
        weights: NDArray[np.float64] = support * self._with_letter_drawn(position)
        return weights

    def holdings(self, position: Position, *, from_bids: bool = True) -> NDArray[np.float64]:
        """By [seat, letter]: the chance that it conceals at least one."""
        weights = self.weights(position, from_bids=from_bids)
        totals = np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        chances: NDArray[np.float64] = weights / totals @ (self._held > 0).T
        return chances

    def styles(self) -> NDArray[np.float64]:
        """By [seat, style]: its chance."""
        weights = np.einsum("sgy,g->sy", self._evidence, self._prior + FAINTEST)
        chances: NDArray[np.float64] = weights / weights.sum(axis=1, keepdims=True)
        return chances

    def _enter(self, position: Position) -> None:
        if position.round == self._round:
            return
        self._round = position.round
        styles = self.styles() * (1 - _CHANGE_OF_STYLE) + PRIOR * _CHANGE_OF_STYLE
        pool = np.array(position.unseen)
        pool[codes(position.letter)] += 1
        self.guesses, is_sample = self._guess(pool, position.rules.hidden)
        count, players = len(self.guesses), position.rules.players
        self._held = (self.guesses == np.arange(ALPHABET)[:, None, None]).sum(axis=2)  # [letter, guess]
        self._prior = np.ones(count) if is_sample else _WAYS[pool[:, None], self._held].prod(axis=0)
        self._evidence = np.repeat(styles[:, None].astype(np.float32), count, axis=1)
        self._support = np.ones((players, count), np.float32)  # the evidence, summed over the styles
        racks = np.zeros(count, np.int32)
        for letters in self.guesses.T:
            grow_each(self._packed, racks, letters.astype(np.int64))
        self._racks = np.tile(racks, (players, 1))
        for seat, shown in enumerate(position.racks):
            for letter in shown if seat != position.seat else "":
                self._give(seat, letter)

    def _guess(self, pool: NDArray[np.int64], hidden: int) -> tuple[NDArray[np.int8], bool]:
        first, end = self._leaves.starts[hidden : hidden + 2]
        if end - first <= MAX_GUESSES:
            packed = np.asarray(self._leaves.spelling[first:end])[:, None]
            return ((packed >> LETTER_BITS * np.arange(hidden) & LETTER_MASK) - 1).astype(np.int8), False
        tiles = np.repeat(np.arange(ALPHABET, dtype=np.int8), pool)
        dice = np.random.default_rng([self._seed, self._round])
        shuffled = dice.permuted(np.tile(tiles, (MAX_GUESSES, 1)), axis=1)
        return np.ascontiguousarray(np.sort(shuffled[:, :hidden], axis=1)), True

    def _with_letter_drawn(self, position: Position) -> NDArray[np.float64]:
        """A guess that holds copies of the letter left fewer in the bag to be drawn."""
        letter = codes(position.letter)[0]
        before = position.unseen[letter] + 1
        prior: NDArray[np.float64] = self._prior * (np.maximum(before - self._held[letter], 0) / before)
        return prior

    def _give(self, seat: int, letter: str) -> None:
        grow_each(self._packed, self._racks[seat], np.full(len(self.guesses), codes(letter)[0]))
