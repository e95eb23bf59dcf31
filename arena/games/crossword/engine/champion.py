"""The strongest move that the engine can find in a given time. docs/crossword/champion.md has the method."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine import endings
from arena.games.crossword.engine.core.finder import Found
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.inference import Inference, why_silent
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.race import Run, race
from arena.games.crossword.engine.ranking import SPREAD_WEIGHT, STEEPNESS
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.engine.valuation import Numbers
from arena.games.crossword.moves import Move
from arena.games.crossword.tiles import RACK_SIZE


class Stage(NamedTuple):
    bag: float  # the most tiles in it
    candidates: int  # for each second
    trust: int  # a move's equity counts as so many iterations


# The fewer the tiles, the less equity tells.
STAGES = (Stage(RACK_SIZE, 1000, 5), Stage(20, 400, 25), Stage(np.inf, 100, 90))
FEWEST_CANDIDATES, MOST_CANDIDATES = 20, 1000
# With fewer seconds, more iterations are worth more than these are.
TIME_TO_INFER, TIME_FOR_FOUR_PLIES, TIME_FOR_FINALS = 0.15, 0.3, 0.08
GUESSES_A_SECOND, MOST_GUESSES = 6000, 20_000
FINALISTS, FINAL_TRUST, FINAL_WORK = 8, 10, 40

# What the simulated kibitzers fail to gain, in points: by thinking on a turn with under seven tiles in the
# bag, and by searching the endgame that they begin.
LATE_TURN_GAIN, ENDGAME_GAIN = 10, 5
# How far off the end of a simulated game may be, in points, by the kibitzer's play and after a search.
PLAYED_SWING, SEARCHED_SWING = 10, 5
_TILES_PLAYED = (0.03, 0.13, 0.2, 0.22, 0.16, 0.06, 0.2)  # how often a turn takes 1 to 7 from the bag


class Champion:
    def __init__(self, kibitzer: Kibitzer, endgame: Endgame) -> None:
        self._kibitzer, self._endgame, self._simulator = kibitzer, endgame, Simulator(kibitzer)
        tempo = kibitzer.model.tempo
        self._tempo = np.append(tempo - LATE_TURN_GAIN * late_turns_to_come(len(tempo)), 0)

    def choose(self, position: Position, budget: Budget, seed: int) -> Move:
        """With tiles in the bag, and a budget of time."""
        seconds, stage = budget.seconds, next(stage for stage in STAGES if position.bag <= stage.bag)
        count = min(max(int(stage.candidates * seconds), FEWEST_CANDIDATES), MOST_CANDIDATES)
        choices = endings.candidates(self._kibitzer, position, count)
        plies = 4 if stage is STAGES[-1] and seconds >= TIME_FOR_FOUR_PLIES else 2
        self._simulator.set_up(position, plies, seed, self._rival_leaves(position, seconds, seed))
        if endings.is_stalling(position):  # the rival may end the game by a pass, which the coach allows for
            results = self._simulator.run(choices[:FEWEST_CANDIDATES], 10**5, budget=budget)
            return (results[0].choice if results else choices[0]).move
        moves = [choice.found(self._kibitzer.core) for choice in choices]
        leads = position.spread + np.array([choice.equity for choice in choices])
        priors = self._merits(leads, position.bag, PLAYED_SWING)
        run = self._runner(position, moves, PLAYED_SWING)
        if stage is not STAGES[0] or seconds < TIME_FOR_FINALS:
            return choices[int(race(run, priors, stage.trust, budget).argmax())].move
        half = replace(budget, deadline=budget.deadline - budget.seconds / 2)
        merits = race(run, priors, stage.trust, half, FINALISTS)
        best = [int(each) for each in np.argsort(-merits)[:FINALISTS] if np.isfinite(merits[each])]
        self._simulator.search_endgames(self._endgame, FINAL_WORK)
        finalists = [moves[each] for each in best]
        # One iteration can take a hundred times another, so the clock is read after each.
        run = self._runner(position, finalists, SEARCHED_SWING)
        return choices[best[int(race(run, merits[best], FINAL_TRUST, budget, longest=1).argmax())]].move

    def _runner(self, position: Position, moves: Sequence[Found], swing: float) -> Run:
        def run(alive: NDArray[Any], numbers: range) -> Numbers:
            trials, _ = self._simulator.play_out([moves[each] for each in alive], numbers)
            gains = LATE_TURN_GAIN * trials["late_turns"] + ENDGAME_GAIN * trials["ender"]
            return self._merits(position.spread + trials["value"] / UNIT + gains, trials["bag"], swing)

        return run

    def _merits(self, leads: Numbers, bags: Any, last_swing: float) -> Numbers:
        """With the rival to move. A bag of -1 is a game that is over."""
        swings = np.append(self._kibitzer.model.swing, last_swing)[bags]
        wins = np.tanh(STEEPNESS * (leads - self._tempo[bags]) / swings) / 2
        return np.asarray(wins + SPREAD_WEIGHT * leads)

    def _rival_leaves(self, position: Position, seconds: float, seed: int) -> list[str]:
        if seconds < TIME_TO_INFER or why_silent(position):
            return []
        tries = min(int(seconds * GUESSES_A_SECOND), MOST_GUESSES)
        return Inference(self._kibitzer, position, seed, tries, _a_bots_fit, doubt=0.03).dealt(tries)


def late_turns_to_come(bags: int) -> Numbers:
    """By the tiles in the bag, with the rival to move: how many of our turns will have one to six there."""
    ours, theirs = np.zeros((2, bags))
    for bag in range(1, bags):
        after = np.maximum(bag - np.arange(1, RACK_SIZE + 1), 0)
        ours[bag], theirs[bag] = (
            (bag < RACK_SIZE) + theirs[after] @ _TILES_PLAYED,
            ours[after] @ _TILES_PLAYED,
        )
    return np.asarray(theirs)


def _a_bots_fit(slips: Numbers) -> Numbers:
    """Most often it makes the move of the highest equity."""
    return np.asarray((slips == 0) + np.exp(-slips / 3) / 4 + 1e-6)
