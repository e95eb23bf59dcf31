"""Learns a model by rounds of self-play. Each round plays with the last one's leaves, from none at first."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.learning import SelfPlay
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.leaves import expanded
from arena.games.crossword.engine.model import Model, shipped_model
from arena.games.crossword.tiles import RACK_SIZE, full_bag
from arena.games.words.house_rules import USUAL

# A feature's weight is drawn towards 0 as if so many racks had said so, which steadies the rare ones.
RIDGE = 30
_GAMES_A_TASK = 200
_FEWEST_VISITS = 30  # to a size of bag, for its figures to count

# The games of each round on first use, for a set of 100 tiles.
FROM_NOTHING = (1000, 2000, 3000, 4000, 14_000)
FROM_SHIPPED = (1500, 4500)
SHIPPED_RIDGE = 1000  # the shipped weights give way only where a list's words clearly differ


def first_model(core: Core, tables: Tables, wordlist: str, show: Callable[[float], object]) -> Model:
    """For a list that has no shipped model. `show` is told the share that is done."""
    shipped = replace(shipped_model(), wordlist=wordlist) if core.rules == USUAL else None
    tiles, jobs = max(100, len(full_bag(core.rules))), min(os.cpu_count() or 1, 8)
    rounds = [games * 100 // tiles for games in (FROM_SHIPPED if shipped else FROM_NOTHING)]
    model, played = shipped or Model.untrained(core, wordlist, seed=0), 0

    def advance(games: int) -> None:
        nonlocal played
        played += games
        show(played / sum(rounds))

    for games in rounds:
        model = train_round(core, model, tables, games, jobs, advance, shipped)
    return replace(shipped, weights=model.weights, games=model.games) if shipped else model


def train_round(
    core: Core,
    model: Model,
    tables: Tables,
    games: int,
    jobs: int,
    advance: Callable[[int], object],
    anchor: Model | None = None,
) -> Model:
    """The same for any number of jobs, since all that is summed is whole numbers.

    The weights are drawn towards those of the `anchor`, if there is one.
    """
    kibitzer = Kibitzer(tables, expanded(core, model, tables), model)
    plays, features = [core.learning.SelfPlay() for _ in range(jobs)], core.learning.FEATURES
    idle: SimpleQueue[SelfPlay] = SimpleQueue()
    for play in plays:
        kibitzer.equip(play.finder, play.board)
        idle.put(play)

    def task(first: int) -> int:
        play, count = idle.get(), min(_GAMES_A_TASK, games - first)
        core.learning.play_games(play, model.seed, sum(model.games) + first, count)
        idle.put(play)
        return count

    with ThreadPoolExecutor(jobs) as pool:
        for count in pool.map(task, range(0, games, _GAMES_A_TASK)):
            advance(count)

    def total(name: str) -> NDArray[Any]:
        return np.asarray(sum(np.frombuffer(getattr(play, name), np.int64) for play in plays))

    ridge, towards = (SHIPPED_RIDGE, np.array(anchor.weights)) if anchor else (RIDGE, np.zeros(features))
    products = total("products").reshape(features, features) + ridge * np.eye(features)
    weights = np.linalg.solve(products, total("equities") / UNIT + ridge * towards)
    visits = total("visits")[: len(full_bag(core.rules)) - 2 * RACK_SIZE + 1]
    seen = np.flatnonzero(visits >= min(_FEWEST_VISITS, visits.max()))
    tempo, squares = (
        np.interp(range(len(visits)), seen, total(name)[seen] / visits[seen]) for name in ("gains", "squares")
    )
    swing = np.sqrt(np.maximum(squares - tempo**2, 1))
    rounded = weights.round(3).tolist(), tempo.round(1).tolist(), swing.round(1).tolist()
    return Model(model.wordlist, model.seed, [*model.games, games], *rounded, model.rules)
