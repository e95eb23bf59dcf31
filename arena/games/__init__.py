"""The games, each in one folder. Built-in bots pass through here as they start, so it imports little."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from arena.game import AnyGame

# Each name with the module that has its `GAME`.
GAMES = {
    "auction": "arena.games.auction.game",
    "crossword": "arena.games.crossword.game",
}

# Rosters, bots and results that name no game are older than the choice.
DEFAULT_GAME = "auction"


def game_named(name: str | None) -> "AnyGame":
    game: AnyGame = import_module(GAMES[name or DEFAULT_GAME]).GAME
    return game


def all_games() -> "list[AnyGame]":
    return list(map(game_named, GAMES))
