"""From roster keys or flags, as they were typed, to a word list with its rules."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from arena.errors import ArenaError, BadKey
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.games.words.rule_files import read_board, read_tiles
from arena.games.words.rules import Layout, WordRules
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.games.words.tile_set import TileSet
from arena.reading import values
from arena.reading.files import exists, no_such_path, typed_path
from arena.reading.suggest import closest, quoted

T = TypeVar("T")


def choose(
    typed: Mapping[str, str], base: Path, rules: WordRules, on_command_line: bool = False
) -> tuple[Lexicon, list[str]]:
    """With notes for the user. Paths are from `base`. Raises BadKey."""
    layout = Layout(typed.get("wordlist_column"), typed.get("wordlist_key"), on_command_line)
    readers: dict[str, Callable[[str], Any]] = {
        "tiles": lambda name: tiles_named(name, base),
        "board": lambda name: _shipped_or_file(name, base, "board", BOARDS, read_board),
        "bonus": values.whole(0, 1000),
        "start_points": values.whole(1, 1_000_000),
    }
    house = {}
    for key in filter(typed.__contains__, readers):
        with _blamed_on(key, on_command_line):
            if key == ("start_points" if rules.on_board else "board"):
                raise ValueError(f"belongs to the {'auction' if rules.on_board else 'crossword'} game.")
            house[key] = readers[key](values.text(typed[key]))
    try:
        return load_wordlist(typed.get("wordlist", "standard"), base, rules, layout, **house)
    except ArenaError as error:
        raise BadKey("wordlist", str(error)) from None


def tiles_named(name_or_path: str, base: Path) -> TileSet:
    return _shipped_or_file(name_or_path, base, "tile set", TILE_SETS, read_tiles)


def _shipped_or_file(
    name: str, base: Path, kind: str, known: Mapping[str, T], read: Callable[[Path], T]
) -> T:
    if name.lower() in known:
        return known[name.lower()]
    if exists(path := typed_path(name, base)):
        return read(path)
    if path.name == name and not path.suffix and (near := closest(name, known)):
        raise ArenaError(f"there is no {kind} {quoted(name)}. Did you mean `{near}`?")
    raise ArenaError(f"{no_such_path(path)} The shipped {kind}s are: {', '.join(known)}.")


@contextmanager
def _blamed_on(key: str, on_command_line: bool) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        name = f"--{key.replace('_', '-')}" if on_command_line else f"`{key}`"
        raise BadKey(key, f"{name} {error}") from None
    except ArenaError as error:
        raise BadKey(key, str(error)) from None
