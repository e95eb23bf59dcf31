"""A game as stored results know it. One that does not ship is described, and its code is never stored."""

from typing import Any

from arena.errors import ArenaError
from arena.game import Game
from arena.games import GAMES, game_named
from arena.model.settings import Setting


def game_to_json(game: Game) -> str | dict[str, Any]:
    if game.name in GAMES:
        return game.name
    return {
        "name": game.name,
        "digest": game.digest,
        "title": game.title,
        "description": game.description,
        "players": [game.players.start, game.players.stop],
        "settings": [[setting.name, setting.default, setting.unit] for setting in game.settings],
    }


def game_from_json(stored: str | dict[str, Any]) -> Game:
    if isinstance(stored, str):
        if stored not in GAMES:
            raise ArenaError(f"these are results of the {stored} game, which this version lacks. Upgrade.")
        return game_named(stored)
    settings = [Setting(name, default, [default], unit=unit) for name, default, unit in stored["settings"]]
    players, texts = range(*stored["players"]), (str(stored["title"]), str(stored["description"]))
    return Game(stored["name"], None, players, settings, *texts, digest=stored["digest"])
