"""A game's rules as a value: for those who write a game, and those who search, test or train on one.

docs/games/ is the manual. These names stay as they are in later releases.
"""

from arena.api.promises import check
from arena.api.starting import env, start
from arena.errors import ArenaError, GameFault
from arena.game import Game
from arena.model.settings import Setting
from arena.model.state import State

__all__ = ["ArenaError", "Game", "GameFault", "Setting", "State", "check", "env", "start"]
