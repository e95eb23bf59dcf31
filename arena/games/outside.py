"""Games that do not ship with the arena: a user's file, or an installed package's entry point."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from arena.errors import ArenaError, GameFault
from arena.game import Game
from arena.games import ENTRY_POINTS, GAMES, installed_games
from arena.plain.own_code import own_code
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.suggest import quoted

MAX_BYTES = 1 << 20

RECIPES: dict[Game, tuple[Callable[..., Game], tuple[object, ...]]] = {}


def find_game(name: str, base: Path | None) -> Game:
    installed = installed_games()
    if name in installed:
        return _installed(name)
    path = typed_path(name, base or Path.cwd())
    if not (name.lower().endswith(".py") or "/" in name or (exists(path) and path.is_file())):
        known = ", ".join([*GAMES, *installed])
        raise ArenaError(
            f"there is no game {quoted(name)}. Give one of {known}, or the path of a game's file."
        )
    if not (exists(path) and path.is_file()):
        raise ArenaError(f"{shown(path)} is not a game's file" if exists(path) else no_such_path(path))
    if path.stat().st_size > MAX_BYTES:
        raise ArenaError(f"{shown(path)} is larger than the limit of {MAX_BYTES >> 20} MB for a game's file")
    return _from_source(shown(path), path.read_bytes())


def source_of(game: Game) -> tuple[str, bytes] | None:
    make, arguments = RECIPES.get(game, (None, ()))
    if make is not _from_source:
        return None
    path, source = arguments
    assert isinstance(source, bytes)
    return Path(str(path)).name, source


@cache
def _from_source(path: str, source: bytes) -> Game:
    module = ModuleType(f"arena_game_{_digest(source)[:16]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
    with own_code(module.__name__, path):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    game = _named(getattr(module, "GAME", None), path, module, source)
    RECIPES[game] = _from_source, (path, source)
    return game


@cache
def _installed(name: str) -> Game:
    points = entry_points(group=ENTRY_POINTS)
    if name not in points.names:
        raise ArenaError(f"the game {quoted(name)} is not installed on this machine")
    point = points[name]
    with own_code(point.module, point.value):
        found = point.load()
        found = getattr(found, "GAME", found)
        module = sys.modules[found.state.__module__ if isinstance(found, Game) else point.module]
        source = inspect.getsource(module).encode()
    game = _named(found, point.value, module, source)
    RECIPES[game] = _installed, (name,)
    return game


def _named(game: object, place: str, module: ModuleType, source: bytes) -> Game:
    if not (type(game) is Game and game.state):
        raise GameFault(place, "it needs a line `GAME = Game(name=..., state=..., players=...)`")
    if game.name.lower() in GAMES:
        raise GameFault(place, f"the arena has a game called {game.name}, so this one needs another name")
    description = inspect.cleandoc(game.description or module.__doc__ or game.state.__doc__ or "")
    return replace(game, description=description, digest=_digest(source))


def _digest(source: bytes) -> str:
    """Git may check a file out with CRLF, which changes no rule."""
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()
