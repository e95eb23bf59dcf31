"""Turns the items under `bots` into bots."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.config.game_keys import bot_keys
from arena.config.keys import MAX_BOTS, BotKeys, LimitKeys
from arena.errors import ArenaError
from arena.game import Game
from arena.model.people import Person, Team
from arena.packaging.fields import name_from_file
from arena.packaging.installed import check_programs
from arena.packaging.locate import bot_at, locate_bot, name_for_command, plays_another_game, rooted
from arena.packaging.manifest import find_manifest
from arena.packaging.spec import BotSpec, Setting
from arena.process.limits import LIMIT_KEYS, Limits
from arena.reading import values
from arena.reading.document import Node
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.problems import Problems
from arena.reading.suggest import quoted, suggestion

SOURCE_KEYS = ("builtin", "path", "dir", "build", "run")


@dataclass(frozen=True, slots=True)
class Entry:
    """One item under `bots`."""

    line: int
    name: str
    copies: int = 1
    spec: BotSpec | None = None  # None if the item is faulty, or its bot is broken
    broken: str | None = None  # what is missing from this machine or wrong in the bot's own files
    params: Mapping[str, str] = field(default_factory=dict)  # the item's own, without the bot.yml's
    people: tuple[Person, ...] = ()
    late: bool = False

    @property
    def names(self) -> list[str]:
        return [f"{self.name}-{n + 1}" for n in range(self.copies)] if self.copies > 1 else [self.name]

    @property
    def bots(self) -> list[BotSpec]:
        return [replace(self.spec, name=name) for name in self.names] if self.spec else []


def limits_from(game: Game, *levels: LimitKeys) -> Limits:
    """Later levels override earlier ones."""
    given = {key: getattr(level, key) for level in levels for key in level.model_fields_set}
    own_clocks = tuple((key, given[key]) for key in game.clocks if key in given and key not in LIMIT_KEYS)
    return Limits(**{key: given[key] for key in LIMIT_KEYS if key in given}, own_clocks=own_clocks)


def read_entries(
    items: list[Node], game: Game, shared: LimitKeys, base: Path, problems: Problems
) -> list[Entry]:
    entries: list[Entry] = []
    first_lines: dict[str, int] = {}
    count = 0
    for item in items:
        entry = _read_entry(item, game, shared, base, problems)
        entries.append(entry)
        count += entry.copies
        if count > MAX_BOTS:
            problems.stop(item.line, f"the roster has more than the limit of {MAX_BOTS:,} bots")
        # A broken bot's name is only a guess.
        if entry.spec is None and item.get("name") is None:
            continue
        if taken := next((name for name in entry.names if name in first_lines), None):
            problems.add(
                item.line_of("name"),
                f"the bot on line {first_lines[taken]} is also called {quoted(taken)}."
                " Give one of them another `name`, or use `copies`.",
            )
        first_lines = dict.fromkeys(entry.names, item.line) | first_lines
    return entries


def _read_entry(item: Node, game: Game, shared: LimitKeys, base: Path, problems: Problems) -> Entry:
    bare = item.value if isinstance(item.value, str) else None
    keys = bot_keys(game).read(item, problems) if isinstance(item.value, dict) else BotKeys()
    name = keys.name or name_from_file(Path(bare or keys.path or keys.dir or shlex.join(keys.run)).name)
    entry = Entry(item.line, name, keys.copies, params=keys.params, people=keys.people, late=keys.late)
    if bare is None and not _names_one_bot(item, keys, problems):
        return entry
    try:
        spec = _resolve(keys, base, game) if bare is None else locate_bot(bare, base, game)
    except ArenaError as error:
        return replace(entry, line=item.line_of("path" if keys.path else "run"), broken=str(error))
    if spec.game and spec.game != game.name:
        return replace(entry, broken=f"{quoted(spec.name)} {plays_another_game(spec.game, game)}")
    spec = replace(
        spec,
        settings=_read_settings(item, keys, game, problems),
        limits=limits_from(game, shared, keys),
        ranked=keys.ranked,
        team=Team(keys.people, keys.late),
        params={**spec.params, **keys.params},
    )
    return replace(entry, name=keys.name or spec.name, spec=spec)


def _names_one_bot(item: Node, keys: BotKeys, problems: Problems) -> bool:
    given = [key for key in SOURCE_KEYS if item.get(key)]
    clashing = given[1:] if "builtin" in given else ["dir"] if {"path", "dir"} <= set(given) else []
    for key in clashing:
        problems.add(
            item.line_of(key),
            f"`{key}` cannot go with `{given[0]}`. If it is for another bot, start that one with `- `.",
        )
    if not set(given) - {"build"}:
        # A misspelt key has been reported, and is the likely cause.
        if set(item.keys) <= set(type(keys).model_fields):
            problems.add(item.line, "a bot needs `builtin`, `path` or `run`, as in `- path: bots/mine`.")
        return False
    return not clashing and set(given) <= keys.model_fields_set


def _resolve(keys: BotKeys, base: Path, game: Game) -> BotSpec:
    if keys.builtin:
        return BotSpec(keys.builtin, builtin=keys.builtin)
    if place := keys.path or keys.dir:
        spec = _bot_in(typed_path(place, base), keys, game)
    else:
        folder, run = (base, keys.run) if keys.build else rooted(keys.run, base)
        # A build such as `make` or `pip install .` names no file, and is of no use without the folder's.
        named = [base / word for word in (keys.build or "").split() if base / word != base]
        owns_folder = keys.build is not None and not any(map(exists, named))
        spec = BotSpec(name_for_command(run, folder), run=run, folder=folder, owns_folder=owns_folder)
    if "build" in keys.model_fields_set:
        spec = replace(spec, build=keys.build)
    check_programs(spec)
    return spec


def _bot_in(path: Path, keys: BotKeys, game: Game) -> BotSpec:
    """With `path`, the roster's `run` overrides the bot's own. With `dir`, it replaces the whole bot.yml."""
    if not exists(path):
        hint = f" For the built-in, write `builtin: {keys.path}`." if keys.path in game.builtins else ""
        raise ArenaError(no_such_path(path) + hint)
    if keys.dir and not path.is_dir():
        raise ArenaError(f"{shown(path)} is not a folder. For a single source file, use `path`.")
    if keys.run and path.is_dir() and (keys.dir or not find_manifest(path)):
        return BotSpec(name_from_file(path.name), run=keys.run, folder=path)
    spec = bot_at(path)
    return replace(spec, run=keys.run or spec.run)


def _read_settings(item: Node, keys: BotKeys, game: Game, problems: Problems) -> dict[str, Setting]:
    node = item.get("settings")
    if node is None or not node.value:
        return {}
    options = game.builtins[keys.builtin].options if keys.builtin else {}
    if not options:
        reason = f"`{keys.builtin}` has none" if keys.builtin else "give this bot `params`"
        problems.add(item.line_of("settings"), f"`settings` are for built-ins that have some: {reason}.")
        return {}
    if not isinstance(node.value, dict):
        problems.add(node.line, f"`settings` needs `key: value` lines, with keys from: {', '.join(options)}.")
        return {}

    settings: dict[str, Setting] = {}
    for key, value in node.value.items():
        if (option := options.get(key)) is None:
            message = f"`{keys.builtin}` has no setting {quoted(key)}. {suggestion(key, options)}"
            problems.add(node.line_of(key), message)
            continue
        bounded = values.whole if option.kind is int else values.number
        read = values.flag if option.kind is bool else bounded(option.minimum, option.maximum)
        try:
            settings[key] = read(value.plain())
        except ValueError as error:
            problems.add(node.line_of(key), f"`{key}` {error}")
    return settings
