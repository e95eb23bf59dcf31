"""New states of any game, in the caller's own process."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.errors import ArenaError
from arena.game import Game
from arena.games import game_named
from arena.model.equipment import Equipment
from arena.model.luck import Deal, random_seed
from arena.model.opening import opening_moves
from arena.model.state import State
from arena.plain.guard import Guarded

if TYPE_CHECKING:
    from arena.api.environment import Environment

Named = Game | str | os.PathLike[str]


def start(game: Named, players: int | None = None, seed: int | None = None, **settings: Any) -> State:
    """A new game, with the deal that `arena play --seed` has. By default it has the fewest players."""
    return Dealer(game, players, settings).deal(seed)


def env(game: Named, players: int | None = None, **settings: Any) -> "Environment":
    """A PettingZoo environment. Each agent's only reward is its score at the end."""
    try:
        from arena.api.environment import Environment
    except ModuleNotFoundError as error:
        raise ArenaError(f"`env` needs {error.name}: install the arena with its extra `rl`") from None
    return Environment(Dealer(game, players, settings))


class Dealer:
    """Makes the states of one table."""

    def __init__(self, game: Named, players: int | None, settings: Mapping[str, Any]) -> None:
        self.game = game = game if isinstance(game, Game) else game_named(os.fspath(game))
        own = {setting.name for setting in game.choices}
        keys = game.equipment_keys() if settings.keys() - own else None
        chosen = {key: str(value) for key, value in settings.items() if keys and key in keys.known()}
        rest = {key: value for key, value in settings.items() if key not in chosen}
        self.settings = game.read_settings(game.players[0] if players is None else players, rest)
        self._equipment = _equipment(game, Path.cwd(), **chosen)

    def deal(self, seed: int | None) -> State:
        state = self.guarded(seed)
        return state.inner if isinstance(state, Guarded) else state

    def guarded(self, seed: int | None) -> State:
        deal = Deal(random_seed() if seed is None else seed, "play", self.game.variant_of(self.settings), 0)
        state = self.game.new_state(self.settings, self._equipment, deal)
        for moves in opening_moves(state, self.settings, deal):
            state.apply(moves)
        return state


@lru_cache(maxsize=4)
def _equipment(game: Game, base: Path, **chosen: str) -> Equipment:
    from_keys = game.equipment_keys() if chosen else None
    return game.load_equipment(from_keys.model_validate(chosen) if from_keys else None, base)[0]
