"""Trains the champion against the league, its own past, and best responses to it."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from arena.games.auction.engine.champion.guesses import BREADTH
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.leaves import ALPHABET
from arena.games.auction.rules import MAX_PLAYERS
from arena.games.auction.tiles import RACK_SIZE
from experiments.league.kinds import ENTRANT, MOST_KNOBS, TRAINED_ON, Kind
from experiments.league.learner import Learner, blank_model
from experiments.league.lessons import blank_lessons
from experiments.league.outsiders.bidders import COMPETENT, STYLES
from experiments.league.tuning import Tuned, knobs_for
from experiments.league.venue import CELLS, NARROW, ROUNDS, THREADS, Venue

SEED = 16_180_339
WORDLISTS = ("standard", "standard", "common")  # a table is on one of these
AUCTIONS_A_STEP = 100_000
# Each stage's steps, and its first and last rates of learning. An attack comes between two stages.
STAGES = ((40, 2e-3, 1e-3), (35, 1e-3, 7e-4), (55, 8e-4, 1.5e-4))
ATTACK_STEPS, LAST_ATTACK_STEPS = 5, 14
# The share of the auctions at each size of table, and at each number of concealed letters.
PLAYERS = {2: 0.3, 3: 0.07, 4: 0.08, 5: 0.05, 6: 0.34, 8: 0.04, 10: 0.02, 14: 0.1}
HIDDEN = {0: 0.44, 1: 0.04, 2: 0.05, 3: 0.38, 4: 0.04, 5: 0.03, 6: 0.02}
OUTSIDERS = 0.55  # their share of the league's seats
BREADTHS = (*[NARROW] * 7, BREADTH // 3, BREADTH // 3, BREADTH)  # most tables are quick ones
CURRENT = 0  # the learner's place among the models

# Seats one table of that many players and concealed letters.
Seating = Callable[[int, int, Generator], Array]


class Course(NamedTuple):
    venues: Sequence[Venue]
    seating: Seating
    shares: dict[tuple[int, int], float]  # of AUCTIONS_A_STEP, by players and concealed letters
    others: Sequence[Array] = ()  # the models after the learner's
    bids_an_auction: int = 1
    breadths: Sequence[int] = BREADTHS


def train(venues: Sequence[Venue], tuned: Tuned, effort: float = 1) -> Array:
    dice = np.random.default_rng(SEED)
    shares = {
        (players, hidden): PLAYERS[players] * HIDDEN[hidden] for players in PLAYERS for hidden in HIDDEN
    }
    learner, past = Learner(blank_model(dice)), []
    for stage, (steps, *rates) in enumerate(STAGES):
        if stage:
            past += [learner.model.copy(), attack(venues[0], learner.model, ATTACK_STEPS * effort, dice)]
        print(f"Stage {stage + 1}: against the league and {len(past)} other champions", flush=True)
        course = Course(venues, league_seating(tuned, len(past)), shares, past)
        practise(learner, course, np.geomspace(*rates, ceil(steps * effort)), dice)
    return learner.model


def attack(venue: Venue, champion: Array, steps: float, dice: Generator) -> Array:
    """A best response: a copy that goes on learning, alone at tables of the frozen champion."""

    def seating(players: int, hidden: int, dice: Generator) -> Array:
        table = np.zeros(players, ENTRANT)
        table["kind"], table["model"][1:], table["learns"][0] = Kind.CHAMPION, 1, True
        table["for_points"] = True
        return table

    print("A best response", flush=True)
    # An auction costs more at a larger table, but shows more of the champion's bids.
    shares = {(players, hidden): 0.5 / players**1.3 for players, hidden in CELLS}
    attacker, course = (
        Learner(champion),
        Course([venue], seating, shares, [champion], MAX_PLAYERS - 1, [NARROW]),
    )
    practise(attacker, course, np.geomspace(5e-4, 1e-4, ceil(steps)), dice)
    return attacker.model


def last_attack(venue: Venue, champion: Array, effort: float = 1) -> Array:
    return attack(venue, champion, LAST_ATTACK_STEPS * effort, np.random.default_rng(SEED + 1))


def practise(learner: Learner, course: Course, rates: Array, dice: Generator) -> None:
    """One step for each rate of learning. A step learns from its own games and from the last step's."""
    earlier: list[tuple[Array, Array]] = []

    def lessons_at(table: tuple[int, int], dice: Generator) -> tuple[Array, Array] | None:
        players, hidden = table
        auctions = ROUNDS * players * (RACK_SIZE - hidden)  # in a game
        if not (games := int(AUCTIONS_A_STEP * course.shares[table] / auctions + dice.random())):
            return None
        tables = np.stack([course.seating(players, hidden, dice) for _ in range(games)])
        tables["breadth"] = dice.choice(course.breadths, len(tables))[:, None]
        lessons = blank_lessons(tables["learns"].sum() * auctions, course.bids_an_auction)
        venue = course.venues[dice.integers(len(course.venues))]
        venue.play(tables, hidden, dice, [learner.model, *course.others], lessons)
        return lessons.positions[: lessons.counts[0]], lessons.bids[: lessons.counts[1]]

    tables = sorted(course.shares, key=lambda table: -course.shares[table] * table[0])
    for step, rate in enumerate(rates.tolist(), 1):
        parts = list(filter(None, THREADS.map(lessons_at, tables, dice.spawn(len(tables)))))
        positions, bids = map(np.concatenate, zip(*parts, *earlier, strict=True))
        losses = learner.learn(positions, bids, rate, dice)
        earlier = parts
        if step % 5 == 0:
            print(f"  step {step} of {len(rates)}: losses {losses[0]:.4f} and {losses[1]:.3f}", flush=True)


def league_seating(tuned: Tuned, past: int) -> Seating:
    """A third of the tables are copies of one bot, and the others are mixed."""

    def rival(players: int, hidden: int, dice: Generator) -> Array:
        entrant = np.zeros((), ENTRANT)
        sort = dice.random()
        if sort < 0.1:
            entrant["kind"] = Kind.KIBITZER
        elif sort < 0.14:
            entrant["kind"], entrant["knobs"][0] = Kind.RANDOM, dice.choice([5, 10, 10, 20, 40])
        elif sort < 0.18:
            entrant["kind"], entrant["knobs"][0] = (
                Kind.CONSTANT,
                dice.choice([0, 1, 3, 6, 10, 15, 30, 70, 1e6]),
            )
        elif sort < 0.18 + 0.4 / players:  # a large table of champions would swamp the other lessons
            entrant["kind"], entrant["model"] = Kind.CHAMPION, dice.integers(past + 1) * dice.integers(2)
            entrant["learns"] = entrant["model"] == CURRENT
        elif dice.random() < OUTSIDERS:
            entrant["kind"] = Kind.OUTSIDER
            style = dice.integers(STYLES if dice.random() < 0.6 else COMPETENT)
            entrant["knobs"] = dice.choice([0, 0, 0, 1, 2]), style, dice.random(), dice.lognormal(0, 0.25)
            entrant["noise"] = dice.choice([0, 0, 0, 0, 0.5])
        else:
            kind = entrant["kind"] = TRAINED_ON[dice.integers(len(TRAINED_ON))]
            # Now and then it has the knobs for another table, as a bot does that was tuned elsewhere.
            table = CELLS[dice.integers(len(CELLS))] if dice.random() < 0.3 else (players, hidden)
            entrant["knobs"] = knobs_for(tuned, kind, *table) * dice.lognormal(0, 0.15, MOST_KNOBS)
            entrant["tastes"] = dice.normal(0, dice.choice([0, 0, 0.5, 1]), ALPHABET)
            entrant["noise"] = dice.choice([0, 0, 0.3, 0.7, 1.5])
        return entrant

    def seating(players: int, hidden: int, dice: Generator) -> Array:
        table = np.zeros(players, ENTRANT)
        table["kind"][0], table["learns"][0] = Kind.CHAMPION, True
        table[1:] = [rival(players, hidden, dice) for _ in range(1 if dice.random() < 1 / 3 else players - 1)]
        return table

    return seating
