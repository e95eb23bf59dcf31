"""Where the league plays: one word list, with its tables."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from arena.games.auction.engine.champion.mind import blank_minds
from arena.games.auction.engine.champion.network import NETWORK, Array
from arena.games.auction.engine.leaves import codes
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.engine.world import as_arrays
from arena.games.auction.game import WORDS
from arena.games.auction.rules import MAX_PLAYERS
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.games.words.tiles import BAG
from experiments.league.lessons import Lessons, blank_lessons
from experiments.league.prospects import solve_prospects
from experiments.league.referee import Champions, play_games

ROUNDS = 10
# The tables of the targets, as players and concealed letters.
CELLS = ((2, 0), (2, 3), (6, 0), (6, 3), (14, 0), (14, 3))
_TILES = np.array(codes("".join(BAG)))
_TABLES = ("values", "after", "scores", "spelling")


def _in_large_pages(table: Array) -> Array:
    """NumPy asks for them, and they make scattered look-ups far quicker than in a mapped file."""
    copy = table.copy()
    copy.flags.writeable = False
    return copy


class Venue:
    def __init__(self, lexicon: Lexicon) -> None:
        mapped = as_arrays(load_leaves(lexicon))
        self._leaves = mapped._replace(**{name: _in_large_pages(getattr(mapped, name)) for name in _TABLES})
        self._prospects = solve_prospects(self._leaves)
        self._minds = blank_minds(MAX_PLAYERS)

    def play(
        self,
        tables: Array,
        hidden: int,
        dice: Generator,
        models: Sequence[Array] = (),
        lessons: Lessons | None = None,
        luck: tuple[Array, Array] | None = None,
    ) -> Array:
        """Returns each seat's lead in points a round, by [game, seat]. Equal dice give equal deals."""
        if luck is None:
            letters = dice.permuted(np.tile(_TILES, (len(tables), ROUNDS, 1)), axis=2)
            luck = letters, dice.integers(1 << 62, size=letters.shape, dtype=np.uint64)
        champions = Champions(np.array([*models], NETWORK).reshape(-1, 2), *self._minds)
        lessons, seed = lessons or blank_lessons(0), int(dice.integers(1 << 31))
        play_games(self._leaves, self._prospects, champions, lessons, tables, hidden, *luck, seed)
        totals, players = tables["points"], tables.shape[1]
        return (totals - totals.mean(axis=1, keepdims=True)) * players / (players - 1) / luck[0].shape[1]


@cache
def venue_for(wordlist: str) -> Venue:
    return Venue(load_wordlist(wordlist, Path(), WORDS)[0])
