"""Learns a model by rounds of self-play. Each round plays with the last one's leaves, from none at first."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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
from arena.games.crossword.engine.model import Model
from arena.games.crossword.tiles import RACK_SIZE, full_bag

# A feature's weight is drawn towards 0 as if so many racks had said so, which steadies the rare ones.
RIDGE = 30
_GAMES_A_TASK = 200
FIRST_ROUNDS = (1000, 2000, 3000, 4000, 14_000)  # of games with 100 tiles


def first_model(core: Core, tables: Tables, wordlist: str, show: Callable[[float], object]) -> Model:
    """For rules that have no shipped model. `show` is told the share that is done."""
    rounds = [games * 100 // max(100, len(full_bag(core.rules))) for games in FIRST_ROUNDS]
    model, played = Model.untrained(core, wordlist, seed=0), 0

    def advance(games: int) -> None:
        nonlocal played
        played += games
        show(played / sum(rounds))

    for games in rounds:
        model = train_round(core, model, tables, games, min(os.cpu_count() or 1, 8), advance)
    return model


def train_round(
    core: Core, model: Model, tables: Tables, games: int, jobs: int, advance: Callable[[int], object]
) -> Model:
    """The same for any number of jobs, since all that is summed is whole numbers."""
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

    products = total("products").reshape(features, features) + RIDGE * np.eye(features)
    weights = np.linalg.solve(products, total("equities") / UNIT)
    visits = total("visits")[: len(full_bag(core.rules)) - 2 * RACK_SIZE + 1]
    seen = np.flatnonzero(visits)  # no turn begins with 85 tiles in the bag, for one
    tempo, squares = (
        np.interp(range(len(visits)), seen, total(name)[seen] / visits[seen]) for name in ("gains", "squares")
    )
    swing = np.sqrt(np.maximum(squares - tempo**2, 1))
    rounded = weights.round(3).tolist(), tempo.round(1).tolist(), swing.round(1).tolist()
    return Model(model.wordlist, model.seed, [*model.games, games], *rounded, model.rules)
