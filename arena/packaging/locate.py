"""Anything is a bot: a built-in's name, a folder, a source file or a command."""

import os
import shutil
from pathlib import Path

from arena.errors import ArenaError
from arena.game import Game
from arena.games import all_games
from arena.packaging.fields import name_from_file, read_command
from arena.packaging.installed import check_programs
from arena.packaging.languages import EXTENSIONS
from arena.packaging.layout.conventions import commands_for_file, commands_for_folder
from arena.packaging.layout.project import ENTRY_NAMES
from arena.packaging.layout.sources import Source
from arena.packaging.layout.wrapping import left_out_warnings, unwrapped
from arena.packaging.manifest import find_manifest, read_manifest
from arena.packaging.spec import BotSpec
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.suggest import closest, quoted

_ARCHIVES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")


def locate_bot(text: str, base: Path, game: Game) -> BotSpec:
    """Paths are relative to `base`. A built-in wins over a file of its name: write `./random` for that."""
    if text in game.builtins:
        return BotSpec(text, builtin=text)
    if not text.strip():
        raise ArenaError("a bot's name, path or command cannot be empty")
    path = typed_path(text, base)
    spec = bot_at(path) if exists(path) else _from_command(text, base.resolve(), path, game)
    check_programs(spec)
    return spec


def bot_at(path: Path) -> BotSpec:
    """The bot in a folder or a source file, given by its absolute path."""
    try:
        if path.is_dir():
            return _from_folder(path)
        if path.is_file():
            return _from_folder(path.parent) if _stands_for_folder(path) else _from_file(path)
    except OSError as error:
        raise ArenaError(f"cannot read {shown(path)}: {error.strerror}") from None
    raise ArenaError(f"{shown(path)} is not a file or folder" if exists(path) else no_such_path(path))


def builtin_of_another_game(name: str, game: Game) -> str | None:
    """What to tell a user who has named one."""
    for other in all_games():
        if name in other.builtins and name not in game.builtins:
            return f"`{name}` {plays_another_game(other.name, game)}"
    return None


def plays_another_game(its_game: str, game: Game, *, can_choose: bool = True) -> str:
    """A team on a contest's site cannot choose the game."""
    cure = f" For its own, write `game: {its_game}` in the roster, or use --game {its_game}."
    return f"is a bot of the {its_game} game, and this is the {game.name} game.{cure * can_choose}"


def name_for_command(run: tuple[str, ...], folder: Path) -> str:
    """The script in `python3 -u shy.py`, or else the program."""
    scripts = (word for word in run[1:] if word.endswith(EXTENSIONS) and exists(folder / word))
    return _name_for_file(folder / next(scripts, run[0]))


def _name_for_file(path: Path) -> str:
    """Every entrant's file may be called bot.py, so such a bot takes its folder's name."""
    return name_from_file(path.parent.name if path.stem.lower() in ENTRY_NAMES else path.stem)


def _stands_for_folder(path: Path) -> bool:
    """A bot.yml does, and so does the source file that it names, which may need the files beside it."""
    manifest_path = find_manifest(path.parent)
    if manifest_path is None or manifest_path == path:
        return manifest_path is not None
    try:
        manifest = read_manifest(manifest_path)
    except ArenaError:
        return False
    return any(Path(word) == Path(path.name) for word in (*manifest.run, *(manifest.build or "").split()))


def _from_file(path: Path) -> BotSpec:
    commands = commands_for_file(Source(path), path.parent)
    if commands is None and path.suffix.lower() in _ARCHIVES:
        raise ArenaError(f"{shown(path)} is an archive. Unpack it, or enter it with `arena submit`.")
    if commands is None:
        raise ArenaError(
            f"cannot tell what language {shown(path)} is in. Start it with a #! line,"
            f" or give it one of these extensions: {' '.join(EXTENSIONS)}"
        )
    name = _name_for_file(path)
    return BotSpec(name, run=commands.run, build=commands.build, folder=path.parent, owns_folder=False)


def _from_folder(given: Path) -> BotSpec:
    name, folder = name_from_file(given.name), unwrapped(given)
    if path := find_manifest(folder):
        manifest = read_manifest(path)
        return BotSpec(
            manifest.name or name,
            run=manifest.run,
            build=manifest.build,
            folder=folder,
            game=manifest.game,
            params=manifest.params,
            warnings=left_out_warnings(given, folder),
        )
    commands, workdir = commands_for_folder(folder)
    within = str(workdir.relative_to(folder))
    return BotSpec(name, run=commands.run, build=commands.build, folder=folder, workdir=within)


def _from_command(text: str, base: Path, as_path: Path, game: Game) -> BotSpec:
    try:
        run = read_command(text)
    except ValueError as error:
        raise ArenaError(f"{quoted(text)} is not a file, and as a command it {error}") from None
    program = os.path.expanduser(run[0])
    if not shutil.which(program) and not exists(base / program):
        if elsewhere := builtin_of_another_game(text, game):
            raise ArenaError(elsewhere)
        if near := closest(text, game.builtins):
            raise ArenaError(f"there is no bot {quoted(text)}. Did you mean `{near}`?")
        if len(run) == 1 or "/" in program:
            raise ArenaError(
                f"{no_such_path(as_path)} A bot is a folder, a source file, a command in quotes,"
                f" or one of: {', '.join(game.builtins)}."
            )
    folder, run = rooted(run, base)
    return BotSpec(name_for_command(run, folder), run=run, folder=folder, owns_folder=False)


def rooted(run: tuple[str, ...], base: Path) -> tuple[Path, tuple[str, ...]]:
    """A folder that holds every file which the command names, and the command as seen from there.

    A bot runs in a copy of its files, where `../bot.py` or an absolute path would lead nowhere.
    A program given by its absolute path is left alone, since it may be part of a toolchain.
    """
    words = [os.path.expanduser(word) for word in run]
    files = {
        index: Path(os.path.abspath(base / word))
        for index, word in enumerate(words)
        if os.path.isfile(base / word) and (index or ("/" in word and word[0] != "/"))
    }
    if not files:
        return base, tuple(words)
    inside = all(file.is_relative_to(base) for file in files.values())
    folder = base if inside else Path(os.path.commonpath([file.parent for file in files.values()]))
    for index, file in files.items():
        if not inside or words[index].startswith(("/", "..")):
            words[index] = f"./{file.relative_to(folder)}"
    return folder, tuple(words)
