"""Where the league plays: one word list, with its tables."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER
from functools import cache
from pathlib import Path
from threading import get_ident

import numpy as np
from numpy.random import Generator

from arena.games.auction.engine.champion.guesses import BREADTH
from arena.games.auction.engine.champion.network import Array, Network
from arena.games.auction.engine.leaves import codes
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.game import WORDS
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.games.words.tiles import BAG
from experiments.league.kinds import DICE
from experiments.league.learner import NETWORK
from experiments.league.lessons import Lessons, blank_lessons
from experiments.league.outsiders.view import VIEW
from experiments.league.prospects import solve_prospects
from experiments.league.referee import Champions, play_games

ROUNDS = 10
# The tables of the targets, as players and concealed letters.
CELLS = ((2, 0), (2, 3), (6, 0), (6, 3), (14, 0), (14, 3))
# Compiled code and NumPy let other threads run. Each task has its own dice, so their order changes nothing.
THREADS = ThreadPoolExecutor(os.cpu_count())
NARROW = BREADTH // 8  # guesses, where many games count for more than the best play
_TILES = np.array(codes("".join(BAG)))
_TABLES = ("values", "after", "scores", "spelling", "sevens")


def _in_large_pages(table: Array) -> Array:
    """NumPy asks for them, and they make scattered look-ups far quicker than in a mapped file."""
    return np.array(table)


@cache
def champions_of(thread: int) -> Champions:
    return Champions()


class Venue:
    def __init__(self, lexicon: Lexicon) -> None:
        mapped = load_leaves(lexicon)
        self._leaves = mapped._replace(**{name: _in_large_pages(getattr(mapped, name)) for name in _TABLES})
        self._prospects = solve_prospects(self._leaves)

    def play(
        self,
        tables: Array,
        hidden: int,
        dice: Generator,
        models: Sequence[Array] = (),
        lessons: Lessons | None = None,
        luck: tuple[Array, Array] | None = None,
        rounds: int = ROUNDS,
    ) -> Array:
        """Returns each seat's lead in points a round, by [game, seat]. Equal dice give equal deals."""
        if luck is None:
            letters = dice.permuted(np.tile(_TILES, (len(tables), rounds, 1)), axis=2)
            luck = np.ascontiguousarray(letters), dice.integers(1 << 62, size=letters.shape, dtype=np.uint64)
        stacked = np.array([*models], NETWORK)
        champions = champions_of(get_ident())
        champions.models = stacked.ctypes.data_as(POINTER(Network * 2))
        tables["dice"] = np.random.default_rng(dice.integers(1 << 31)).integers(1, DICE, tables.shape)
        lessons = lessons or blank_lessons(0)
        play_games(
            self._leaves, self._prospects, champions, lessons, np.zeros(1, VIEW), tables, hidden, *luck
        )
        totals, players = tables["points"], tables.shape[1]
        return (totals - totals.mean(axis=1, keepdims=True)) * players / (players - 1) / luck[0].shape[1]


@cache
def venue_for(wordlist: str) -> Venue:
    return Venue(load_wordlist(wordlist, Path(), WORDS)[0])
