"""What the rival kept on its last turn: a leave is likely if the move that was made goes well with it."""

import ctypes
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from math import comb, prod
from typing import Any

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.valuation import Numbers
from arena.games.crossword.tiles import RACK_SIZE, as_rack, without

TRIES = 4000
# A move that gives up so much equity is a quarter as likely as the best. The tail is long, so a move that is
# poor with every leave says little: people miss words, and bots have other aims.
SLIP = 4.0
DOUBT = 0.1  # the chance that the move says nothing at all
_MOST_DEALT = 20_000


def why_silent(position: Position) -> str | None:
    """Why nothing can be inferred, if that is so."""
    if not (last := position.last):
        return "the rival's last move is not known"
    if not position.bag:
        return "the bag is empty, so the rival holds the unseen tiles"
    if not last.play and not last.exchanged:
        return "the rival's last turn neither placed nor exchanged a tile"
    used = len(last.play.tiles) if last.play else last.exchanged
    if used == RACK_SIZE:
        return "the rival kept no tile on its last turn"
    return "all that the rival kept is known" if used + len(position.rival) >= RACK_SIZE else None


def likely_leaves(
    kibitzer: Kibitzer, position: Position, seed: int, count: int, tries: int = TRIES
) -> list[str]:
    """For the iterations of a simulation. None if the last move tells nothing."""
    return [] if why_silent(position) else Inference(kibitzer, position, seed, tries).dealt(count)


def anyones_fit(slips: Numbers) -> Numbers:
    return 1 / (1 + slips / SLIP) ** 2


class Inference:
    """Goes through all the leaves if they are no more than `tries`, and else through so many at random.

    `fit` says how likely a move is, by the equity that it gives up.
    """

    def __init__(
        self,
        kibitzer: Kibitzer,
        position: Position,
        seed: int = 0,
        tries: int = TRIES,
        fit: Callable[[Numbers], Numbers] = anyones_fit,
        doubt: float = DOUBT,
    ) -> None:
        assert position.last and not why_silent(position)
        self._core, self._play, self._known = kibitzer.core, position.last.play, position.rival
        self._pool, self._fit, self._doubt = without(position.unseen, position.rival), fit, doubt
        self._counts, self._seed = Counter(self._pool), seed % 2**32
        used = len(self._play.tiles) if self._play else position.last.exchanged
        self._hidden = RACK_SIZE - used - len(position.rival)
        core, guessing = self._core, self._core.guessing.Guessing(hidden=self._hidden, may_exchange=True)
        kibitzer.equip(guessing.finder, guessing.board)
        core.load_board(guessing.board, position.last.board)
        guessing.pool_size, guessing.known = len(self._pool), core.rack_code(self._known)
        guessing.pool[: len(self._pool)] = [core.numbers[tile] for tile in self._pool]
        if self._play:
            guessing.placed, guessing.score = core.rack_code(self._play.tiles), self._play.score
            guessing.may_exchange = position.bag + used >= RACK_SIZE
        self._guessing = guessing
        self.is_exact = bool(self._play) and comb(len(self._counts) + self._hidden - 1, self._hidden) <= tries
        self._leaves, self._shares = self._every_guess() if self.is_exact else self._some_guesses(tries)
        self._fits = self._weigh(self._leaves)
        self._mean_fit = self._shares @ self._fits

    @cached_property
    def chances(self) -> dict[str, float]:
        """Of the leaves that were tried. They add up to 1."""
        codes, places = np.unique(self._leaves, return_inverse=True)
        chances = np.bincount(places, self._shares * self._lifted(self._fits))
        return dict(zip(map(self._core.rack_of, codes.tolist()), chances.tolist(), strict=True))

    def dealt(self, count: int) -> list[str]:
        """In a random order, each as often as its chance asks."""
        count, dice = min(count, _MOST_DEALT), default_rng(self._seed)
        limits = np.cumsum(self._shares * self._lifted(self._fits))
        places = limits.searchsorted((dice.permutation(count) + dice.random()) / count * limits[-1])
        codes = self._leaves[places].tolist()
        spelled = {code: self._core.rack_of(code) for code in set(codes)}
        return [spelled[code] for code in codes]

    def lift(self, leave: str) -> float:
        """After a play, how many times as likely the leave is as by luck."""
        guess = np.array([self._core.rack_code(without(leave, self._known))])
        return float(self._lifted(self._weigh(guess))[0])

    def likeliest(self, count: int) -> list[tuple[str, float]]:
        chances = self.chances
        if self._play:  # how often a leave came up in a sample is then beside the point
            leaves, lifts = map(self._core.rack_of, self._leaves.tolist()), self._lifted(self._fits).tolist()
            chances = {leave: self._by_luck(leave) * lift for leave, lift in zip(leaves, lifts, strict=True)}
        return sorted(chances.items(), key=lambda pair: (-pair[1], pair[0]))[:count]

    def tiles(self) -> list[tuple[str, float, float]]:
        """Each unseen tile, with the chance that at least one was kept, and that chance by luck."""
        kept: dict[str, float] = dict.fromkeys(as_rack(self._pool + self._known), 0)
        for leave, chance in self.chances.items():
            for tile in set(leave):
                kept[tile] += chance
        size, hidden = len(self._pool), self._hidden
        lacking = {tile: comb(size - self._counts[tile], hidden) / comb(size, hidden) for tile in kept}
        rows = [(tile, min(kept[tile], 1), 1 - lacking[tile] * (tile not in self._known)) for tile in kept]
        return sorted(rows, key=lambda row: -row[1])

    def _lifted(self, fits: Numbers) -> Numbers:
        return np.asarray(self._doubt + (1 - self._doubt) * fits / self._mean_fit)

    def _every_guess(self) -> tuple[NDArray[Any], Numbers]:
        """With the share of the luck that each has."""
        bits, by_size = self._core.widths.TILE_BITS, [[(0, 1)], *([] for _ in range(self._hidden))]
        for tile in sorted(self._counts, key=self._core.numbers.__getitem__):
            for size in range(self._hidden, 0, -1):
                for copies in range(1, min(self._counts[tile], size) + 1):
                    added = self._core.rack_code(tile * copies) << bits * (size - copies)
                    ways = comb(self._counts[tile], copies)
                    by_size[size] += [(code | added, ways * old) for code, old in by_size[size - copies]]
        codes, all_ways = map(np.array, zip(*by_size[-1], strict=True))
        return codes, all_ways / all_ways.sum()

    def _some_guesses(self, tries: int) -> tuple[NDArray[Any], Numbers]:
        size, drawn = self._hidden if self._play else RACK_SIZE - len(self._known), np.empty(tries, np.int64)
        self._core.guessing.draw_guesses(self._guessing, self._seed, size, _pointer(drawn), tries)
        codes, times = np.unique(drawn, return_counts=True)
        return codes, times / tries

    def _weigh(self, guesses: NDArray[Any]) -> Numbers:
        """Their fits. The guesses become leaves."""
        slips = np.empty_like(guesses)
        self._core.guessing.weigh_guesses(self._guessing, _pointer(guesses), _pointer(slips), len(guesses))
        return self._fit(slips / UNIT)

    def _by_luck(self, leave: str) -> float:
        hidden = without(leave, self._known)
        ways = prod(comb(self._counts[tile], hidden.count(tile)) for tile in set(hidden))
        return ways / comb(len(self._pool), self._hidden)


def _pointer(numbers: NDArray[Any]) -> Any:
    return numbers.ctypes.data_as(ctypes.POINTER(ctypes.c_int64))
