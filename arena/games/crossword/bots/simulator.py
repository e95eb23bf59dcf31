"""The built-in `simulator`: tries the kibitzer's best moves against many draws, and plays to win."""

from dataclasses import replace

from arena.games.crossword.bots.kibitzer import prepare as prepare
from arena.games.crossword.bots.watching import WatchingBot, clock_budget, seed_of
from arena.games.crossword.engine import endings
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.inference import likely_leaves
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import weigh_draws
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.engine.valuation import LATE
from arena.games.crossword.moves import Move
from arena.players.crossword import Player, State

ITERATIONS, PLIES, CANDIDATES = 200, 2, 15
MOST_ITERATIONS = 100_000
TRUST = 60  # a move's equity counts as much as so many iterations
WIDER = 3  # times the candidates, late in the game
GUESSES = 5  # at the rival's leave, for each iteration
TIME_TO_INFER = 0.3  # seconds for a move, of which those take about a tenth
# A move may take so many times the work of a simulation in mid-game. Later ones are played to the end.
MOST_WORK = 3


class SimulatorBot(WatchingBot):
    def __init__(self, iterations: int, plies: int, candidates: int, clock: bool) -> None:
        self._iterations, self._plies, self._candidates = iterations, plies, candidates
        self._uses_clock = clock

    def setup(self, state: State) -> None:
        super().setup(state)
        self._simulator = Simulator(self.kibitzer)

    def budget(self, state: State) -> Budget:
        if self._uses_clock:
            return clock_budget(state)
        budget, usual = super().budget(state), self._iterations * self._candidates * self._plies
        return replace(budget, work=max(budget.work, MOST_WORK * usual))

    def choose(self, position: Position, state: State, budget: Budget) -> Move:
        if not position.bag or budget.spent:
            return super().choose(position, state, budget)
        if position.bag == 1:
            self.endgame.forget()
            if prospects := weigh_draws(self.kibitzer, self.endgame, position, budget).ranked:
                return prospects[0].move
        # Late in the game, equity is a poor guide to which moves are worth a try.
        count = self._candidates * (WIDER if position.bag <= LATE else 1)
        choices = endings.candidates(self.kibitzer, position, count)
        if state.time_limit >= TIME_TO_INFER:
            position = self.with_last_move(position, state)
        seed, count = seed_of(state), min(self._iterations, ITERATIONS)
        leaves = likely_leaves(self.kibitzer, position, seed, count, GUESSES * count)
        self._simulator.set_up(position, self._plies, seed, leaves)
        results = self._simulator.run(choices, self._iterations, trust=TRUST, budget=budget)
        return (results[0].choice if results else choices[0]).move


def create(
    iterations: int | None = None, plies: int = PLIES, candidates: int = CANDIDATES, clock: bool = False
) -> Player:
    return SimulatorBot(iterations or (MOST_ITERATIONS if clock else ITERATIONS), plies, candidates, clock)
