"""The built-in `simulator`: tries each bid against many guesses at what it cannot see."""

import time
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING

from arena.engines.native import object_file
from arena.games.auction.engine import simulator
from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.position import Observer, Seen
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.engine.simulator.endgame import worlds_needed
from arena.games.auction.engine.table_file import prepared_leaves
from arena.games.auction.rules import Rules
from arena.players.player import Player, Sale, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon

ITERATIONS = 200
PLIES = 6
MOST_ITERATIONS = 50_000
# How much of a move's time it may use, and the seconds that it keeps back from that.
TIME_SHARE, TIME_MARGIN = 0.75, 0.005


class Simulator(Player):
    def __init__(self, iterations: int, plies: int, clock: bool) -> None:
        self._iterations, self._plies, self._spends_bank = iterations, plies, clock
        # With a fixed number of iterations the deadline is only a guard. It counts processor time, so that
        # a busy machine does not change a bid.
        self._clock = time.monotonic if clock else time.process_time

    def setup(self, state: State) -> None:
        self._tables = prepared_leaves(state.words_path, state.counts, state.values)
        object_file.load(simulator.__name__)

    def on_game(self, state: State) -> None:
        self._leaves = self._tables(state.bonus)
        self._observer = Observer(self._leaves, Rules(state.players, state.hidden, state.rounds), state.seat)
        self._rivals = Rivals(self._leaves, state.players, state.seed)
        self._unstudied: deque[Seen] = deque()

    def on_round(self, state: State) -> None:
        self._observer.start_round(state.rack, state.totals)

    def on_sale(self, state: State, sale: Sale) -> None:
        seen = self._observer.see(sale.letter, sale.bids, sale.winner, sale.price)
        if sale.bids[state.seat] is not None:
            self._unstudied.append(seen)

    def bid(self, state: State, letter: str) -> float:
        deadline = self._clock() + self._allowance(state) * TIME_SHARE - TIME_MARGIN
        position = self._observer.position(letter)
        if not position.slack:
            return 0
        # After a restart there is a whole game to catch up on, and the kibitzer bids meanwhile.
        while self._unstudied and self._clock() < deadline:
            self._rivals.observe(self._unstudied.popleft())
        advice = position.appraise(self._leaves)
        if self._clock() >= deadline:
            return advice.bid
        plies = None if worlds_needed(position) else self._plies
        # The fair price guards the mean, which in the game's last auctions is not the aim.
        if advice.is_fair and (plies or not position.is_last_round):
            return advice.bid
        seed = (state.seed * (state.rounds + 1) + state.round) * 100 + position.auctions_left
        simulation = Simulation(self._leaves, position, self._rivals, plies=plies, seed=seed)
        simulation.run(self._iterations, deadline, self._clock)
        return simulation.best_bid()

    def _allowance(self, state: State) -> float:
        if not self._spends_bank:
            return state.time_limit
        later = (state.rounds - state.round) * Rules(state.players, state.hidden, state.rounds).auctions
        return state.time_limit + state.time_bank / (state.auctions_left + later)


def create(iterations: int | None = None, plies: int = PLIES, clock: bool = False) -> Player:
    return Simulator(iterations or (MOST_ITERATIONS if clock else ITERATIONS), plies, clock)


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.auction.engine.prepare import prepare_leaves

    return [prepare_leaves(lexicon), object_file.prepare_code(simulator.__name__)]
