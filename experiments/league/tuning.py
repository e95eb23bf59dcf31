"""Makes each kind as strong as its knobs allow, at each size of table.

Every seat of a mixed table tries knobs of its own, so one game informs them all. A quadratic is fitted to
each kind's leads, and the next tries close in on its top.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from arena.games.auction.engine.champion.network import Array
from experiments.league.kinds import ENTRANT, HELD_OUT, KNOBS, MOST_KNOBS, TRAINED_ON, Kind
from experiments.league.venue import CELLS, THREADS, Venue

KNOBS_FILE = Path(__file__).with_name("knobs.json")
SEED = 60_221_407
# How far the tries of each stage stray from the best so far, as a part of the knob's range.
REACHES = (0.5, 0.4, 0.3, 0.25)
TRIES = {2: 8000, 6: 3000, 14: 1500}  # of each kind in a stage, by players

Tuned = dict[str, dict[str, dict[str, float]]]  # by kind, table and knob


def load_knobs() -> Tuned:
    return json.loads(KNOBS_FILE.read_text())


def knobs_for(tuned: Tuned, kind: Kind, players: int, hidden: int) -> Array:
    """Those of the nearest table that was tuned."""
    nearest = min(CELLS, key=lambda cell: (abs(np.log(cell[0] / players)), bool(cell[1]) != bool(hidden)))
    return _padded(np.array(list(tuned[kind.label][_name(*nearest)].values())))


def tune_league(venue: Venue, effort: float = 1) -> Tuned:
    """The kinds that train the champion are tuned first, with no held-out kind at their tables."""
    tuned: Tuned = {kind.label: {} for kind in KNOBS}

    def tune_cell(cell: tuple[int, int]) -> dict[Kind, Array]:
        players, hidden = cell
        dice = np.random.default_rng([SEED, players, hidden])
        best = {kind: np.full(len(knobs), 0.5) for kind, knobs in KNOBS.items()}
        for learners, others in ((TRAINED_ON, ()), (HELD_OUT, TRAINED_ON[:3])):
            _tune(venue, players, hidden, learners, others, best, int(TRIES[players] * effort), dice)
        return best

    for (players, hidden), best in zip(CELLS, THREADS.map(tune_cell, CELLS), strict=True):
        for kind, parts in best.items():
            knobs = _turned(kind, parts).round(2).tolist()
            tuned[kind.label][_name(players, hidden)] = dict(zip(KNOBS[kind], knobs, strict=True))
        print(f"tuned for {_name(players, hidden)}", flush=True)
    return tuned


def save_knobs(tuned: Tuned) -> None:
    """With one line for each table."""
    kinds = (
        f'"{kind}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(knobs)}' for name, knobs in tables.items())
        for kind, tables in tuned.items()
    )
    KNOBS_FILE.write_text("{" + "\n},\n".join(kinds) + "\n}}\n")


def _tune(
    venue: Venue,
    players: int,
    hidden: int,
    learners: Sequence[Kind],
    others: Sequence[Kind],
    best: dict[Kind, Array],
    tries: int,
    dice: Generator,
) -> None:
    """Updates `best`, which holds each knob as a part of its range."""
    kinds = [*learners, *others, Kind.KIBITZER]
    history: dict[Kind, list[tuple[Array, Array]]] = {kind: [] for kind in learners}
    for reach in REACHES:
        tables = np.zeros((tries * len(kinds) // players, players), ENTRANT)
        tables["kind"] = dice.choice(kinds, tables.shape)
        tried = {}
        for kind in kinds[:-1]:
            seated, spread = tables["kind"] == kind, reach if kind in learners else 0
            low, high = np.maximum(best[kind] - spread, 0), np.minimum(best[kind] + spread, 1)
            tried[kind] = dice.uniform(low, high, (seated.sum(), len(low)))
            tables["knobs"][seated] = _padded(_turned(kind, tried[kind]))
        leads = venue.play(tables, hidden, dice)
        for kind in learners:
            own = leads[tables["kind"] == kind]
            history[kind].append((tried[kind], own))
            best[kind] = _top(history[kind][-2:], tried[kind])


def _top(stages: list[tuple[Array, Array]], candidates: Array) -> Array:
    """The mean of the few candidates that a quadratic likes best. Each stage has a level of its own."""
    terms = np.concatenate([_quadratic(parts) - _quadratic(parts).mean(axis=0) for parts, _ in stages])
    weights = np.linalg.lstsq(terms, np.concatenate([leads for _, leads in stages]))[0]
    order = np.argsort(-_quadratic(candidates) @ weights)
    return candidates[order[: len(order) // 100 + 1]].mean(axis=0)


def _quadratic(parts: Array) -> Array:
    rows, columns = np.triu_indices(parts.shape[1])
    return np.hstack([parts, parts[:, rows] * parts[:, columns]])


def _turned(kind: Kind, parts: Array) -> Array:
    low, high = np.array(list(KNOBS[kind].values())).T
    return low + parts * (high - low)


def _padded(knobs: Array) -> Array:
    return np.concatenate([knobs, np.zeros((*knobs.shape[:-1], MOST_KNOBS - knobs.shape[-1]))], axis=-1)


def _name(players: int, hidden: int) -> str:
    return f"{players} players, {hidden} concealed"
