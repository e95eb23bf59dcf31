"""The built-in `champion`: spends its clock on the strongest move that the engine can find."""

from arena.games.crossword.bots.kibitzer import prepare as prepare
from arena.games.crossword.bots.watching import WatchingBot, clock_budget, seed_of
from arena.games.crossword.engine.champion import Champion
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move
from arena.players.crossword import Player, State

TIME_TO_SIMULATE = 0.01


class ChampionBot(WatchingBot):
    def setup(self, state: State) -> None:
        super().setup(state)
        self._champion = Champion(self.kibitzer, self.endgame)

    def budget(self, state: State) -> Budget:
        return clock_budget(state)

    def choose(self, position: Position, state: State, budget: Budget) -> Move:
        if not position.bag or budget.seconds < TIME_TO_SIMULATE:
            return super().choose(position, state, budget)
        return self._champion.choose(self.with_last_move(position, state), budget, seed_of(state))


def create() -> Player:
    return ChampionBot()
