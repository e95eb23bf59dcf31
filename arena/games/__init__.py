"""The games that ship, and the way to any other. Built-in bots pass through here, so it imports little."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any

    from arena.game import Game

# Each name with the module that has its `GAME`.
GAMES = {
    "auction": "arena.games.auction.game",
    "crossword": "arena.games.crossword.game",
}

ENTRY_POINTS = "arena.games"

# Rosters, bots and results that name no game are older than the choice.
DEFAULT_GAME = "auction"


def game_named(name: str | None, base: "Path | None" = None) -> "Game":
    """A shipped game, a file from `base`, or an entry point. That runs its code."""
    if module := GAMES.get((name or DEFAULT_GAME).lower()):
        game: Game = import_module(module).GAME
        return game
    from arena.games.outside import find_game

    return find_game(str(name), base)


def all_games() -> "list[Game]":
    return list(map(game_named, GAMES))


def installed_games() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=ENTRY_POINTS).names)


def game_file(game: "Game") -> tuple[str, bytes] | None:
    """The name and the source of the file that it came from, if it did."""
    from arena.games.outside import source_of

    return source_of(game)


def recipe_for(game: "Game") -> "tuple[Any, ...]":
    """A function and its arguments, which give the game in another process."""
    from arena.games.outside import RECIPES

    return (game_named, (game.name,)) if game.name in GAMES else RECIPES[game]
