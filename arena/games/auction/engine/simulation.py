"""Values every sensible bid by playing the round on from it many times.

A valuation is the seat's gain from here to the end of the round, less the mean of the rivals' gains. In the
last round the bids are ranked by the chance to win the game instead.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.engines.native.layout import packed
from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.simulator.draws import Dealer
from arena.games.auction.engine.simulator.endgame import worlds_needed
from arena.games.auction.engine.simulator.playout import (
    GAME,
    LETTER,
    MARGIN,
    MEASURES,
    SEVEN,
    Search,
    blank_endings,
    try_bids,
)
from arena.games.auction.engine.simulator.world import stage_of
from arena.games.auction.engine.styles import ALL_IN

Z_95 = 1.96
# Losers are pruned after this many iterations, and then each time that their number has doubled.
FIRST_PRUNING = 64
_PRUNING_Z = 3.5
# A sample of n may have missed an event of chance 1/n, which could be worth about this much.
_UNSEEN_SWING = 100.0
_FIRST_BLOCK, _LARGEST_BLOCK = 4, 1024
# Between bids with the same chance of the game, points decide.
_POINT_IN_PERCENT = 0.01


@dataclass(frozen=True, slots=True)
class Valuation:
    """An error is half of a 95% interval. In the last round `behind` is in percent of the game."""

    bid: int
    points: float
    error: float
    behind: float  # the best bid, on the same draws
    behind_error: float
    letter: float  # the chance to win it
    seven: float | None  # the chance to make one, if the round was played to its end and scores tell
    game: float | None  # the chance to win it, in the last round
    game_error: float
    iterations: int  # fewer than the simulation's if it was pruned


class Simulation:
    def __init__(
        self,
        leaves: Leaves,
        position: Position,
        rivals: Rivals,
        *,
        plies: int | None = None,
        seed: int = 0,
        also: Sequence[int] = (),
        prune: bool = True,
    ) -> None:
        """`plies` counts the present auction. Without it, the round is played to its end.

        `also` names bids to try besides the usual ones.
        """
        self.leaves, self.position, self._prune = leaves, position, prune
        self.advice = position.appraise_boldly(leaves).bid
        self.bids = np.array(sorted({*_candidates(position, rivals, leaves.unit), self.advice, *also}))
        plies = min(plies or position.auctions_left, position.auctions_left)
        self.to_the_end = plies == position.auctions_left
        endgame = worlds_needed(position) if self.to_the_end else None
        self.search = Search(plies, endgame or 0, position.is_last_round)
        self.stage, self.beliefs = stage_of(leaves, position), rivals.beliefs(position)
        self._packed, self._seed = packed(leaves), seed
        self._dealer, self._endings = self.new_dealer(), blank_endings(self.search, position.rules.players)
        self.iterations = 0
        self._alive = np.arange(len(self.bids))
        self._blocks: list[tuple[NDArray[np.intp], NDArray[np.float64]]] = []
        self._merits: list[NDArray[np.float64]] = []  # blocks of [iteration, living candidate]

    def new_dealer(self) -> Dealer:
        """One that starts from the first iteration."""
        return Dealer(self._packed, self.stage, self.beliefs, self.search.plies, self._seed)

    def run(
        self, iterations: int, deadline: float | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """Goes on until there are that many in all, or until a block might overrun the deadline."""
        affordable = _LARGEST_BLOCK if deadline is None else _FIRST_BLOCK
        while self.iterations < iterations and affordable > 0:
            pruning = FIRST_PRUNING << (self.iterations // FIRST_PRUNING).bit_length()
            count = min(affordable, _LARGEST_BLOCK, min(pruning, iterations) - self.iterations)
            started = clock()
            self._add_block(count)
            if self._prune and self.iterations == pruning:
                self._drop_losers()
            if deadline is not None:
                now = clock()
                # The next block gets half of the time left, in case it is slower.
                affordable = int(count * (deadline - now) / 2 / max(now - started, 1e-9))

    def best_bid(self) -> int:
        """Among equals, the nearest to a bold kibitzer's, which is how the seat bids later on."""
        bids = self.bids[self._alive]
        merits = np.concatenate(self._merits).mean(axis=0)
        best = bids[merits >= merits.max() - 1e-9]
        return int(best[np.abs(best - self.advice).argmin()])

    def valuations(self) -> list[Valuation]:
        """By rising bid. A pruned bid is placed by its gap to the best, on the draws that both had."""
        best = self.samples(self.best_bid())
        means = best.mean(axis=0)
        valuations = []
        for bid in self.bids.tolist():
            own = self.samples(bid)
            beside = best[: len(own)]
            placed = means + (own - beside).mean(axis=0)
            goal = (GAME, 100) if self.search.for_the_win else (MARGIN, 1)
            behind = (beside - own)[:, goal[0]] * goal[1]
            valuation = Valuation(
                bid,
                float(placed[MARGIN]),
                _placed_error(own[:, MARGIN], best[:, MARGIN]),
                float(behind.mean()),
                _error(behind),
                float(own[:, LETTER].mean()),
                float(placed[SEVEN].clip(0, 1)) if self.to_the_end and self.leaves.least_seven else None,
                float(placed[GAME].clip(0, 1)) if self.search.for_the_win else None,
                _placed_error(own[:, GAME], best[:, GAME]),
                len(own),
            )
            valuations.append(valuation)
        return valuations

    def samples(self, bid: int) -> NDArray[np.float64]:
        """By [iteration, measure], until the bid was pruned."""
        found = [results[:, self.bids[alive] == bid] for alive, results in self._blocks]
        return np.concatenate([block[:, 0] for block in found if block.size])

    def _add_block(self, count: int) -> None:
        draws, bids = self._dealer.deal(count), self.bids[self._alive]
        results = np.zeros((count, len(bids), MEASURES))
        try_bids(
            self._packed, self.stage, self.search, self.beliefs.habits, draws, self._endings, bids, results
        )
        merits = results[:, :, MARGIN]
        if self.search.for_the_win:
            merits = 100 * results[:, :, GAME] + _POINT_IN_PERCENT * merits
        self._blocks.append((self._alive, results))
        self._merits.append(merits)
        self.iterations += count

    def _drop_losers(self) -> None:
        merits = np.concatenate(self._merits)
        behind = merits[:, [merits.mean(axis=0).argmax()]] - merits
        swing = _UNSEEN_SWING * (1 if self.search.for_the_win else self.leaves.unit)
        doubt = _PRUNING_Z * behind.std(axis=0) / np.sqrt(len(merits)) + swing / len(merits)
        keep = behind.mean(axis=0) <= doubt
        self._alive, self._merits = self._alive[keep], [merits[:, keep]]


def _candidates(position: Position, rivals: Rivals, unit: int) -> list[int]:
    """Every bid that a letter could be worth, and those that would make an all-in rival pay the most."""
    if not position.slack:
        return [0]
    draining = [position.points[seat] - 1 for seat in rivals.habits.goes_all_in() if position.rooms[seat]]
    bids = [*range(0, ALL_IN * unit + 1, unit), *draining]
    return [min(max(bid, 0), position.points[position.seat]) for bid in bids]


def _error(samples: NDArray[np.float64]) -> float:
    return Z_95 * float(samples.std(ddof=1)) / len(samples) ** 0.5 if len(samples) > 1 else float("inf")


def _placed_error(own: NDArray[np.float64], best: NDArray[np.float64]) -> float:
    """Of the best bid's mean plus the mean gap, which is a sum with one independent term an iteration."""
    gaps = own - best[: len(own)]
    terms = best.copy()
    terms[: len(own)] += (gaps - gaps.mean()) * len(best) / len(own)
    return _error(terms)
