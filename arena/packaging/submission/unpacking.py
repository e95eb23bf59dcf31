"""Brings a submission of any kind into a scratch folder, and finds the bot in it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.fields import name_from_file
from arena.packaging.installed import check_programs
from arena.packaging.languages import EXTENSIONS
from arena.packaging.locate import bot_at
from arena.packaging.manifest import find_manifest, read_manifest
from arena.packaging.snapshot import take_snapshot
from arena.packaging.spec import BotSpec
from arena.packaging.submission import git
from arena.packaging.submission.members import (
    ARCHIVE_ENDINGS,
    folder_members,
    is_archive,
    unpack,
)
from arena.packaging.submission.tree import write_tree
from arena.paths import shipped
from arena.reading.files import exists, no_such_path, typed_path
from arena.reading.suggest import quoted


@dataclass(frozen=True, slots=True)
class Unpacked:
    spec: BotSpec
    folder: Path
    path_name: str  # from the file, folder or repository that was handed in
    own_name: str | None  # from its bot.yml
    commit: str | None


def unpack_submission(source: str, scratch: Path, roster: Path) -> Unpacked:
    root, commit = scratch / "files", None
    if git.is_repository(source):
        archive, commit = git.export(source, scratch)
        folder = unpack(archive, root)
        last = re.split(r"[/:]", source.partition("#")[0].rstrip("/").removesuffix(".git").rstrip("/"))[-1]
        path_name = name_from_file(last)
    else:
        folder, path_name = _copy(typed_path(source, Path.cwd()), root, roster)

    _refuse_inbox(folder)
    spec = bot_at(folder)
    if "/" in spec.run[0]:
        _admit_program(spec.run[0], folder)
    check_programs(spec)
    return Unpacked(spec, folder, path_name, _own_name(folder), commit)


def _copy(path: Path, root: Path, roster: Path) -> tuple[Path, str]:
    if not exists(path):
        raise ArenaError(f"{no_such_path(path)} Submit a folder, a source file, an archive or a git URL.")
    if path.is_file() and is_archive(path):
        ending = next((end for end in ARCHIVE_ENDINGS if path.name.lower().endswith(end)), path.suffix)
        return unpack(path, root), name_from_file(path.name[: len(path.name) - len(ending)])
    if path.suffix.lower() in (".rar", ".7z") and path.is_file():
        raise ArenaError("only zip and tar archives can be read. Unpack it, and submit the folder.")
    if not path.is_dir():
        spec = bot_at(path)
        if not spec.owns_folder:
            # The snapshot adds the Python library to a script that imports it, as `arena check` saw it.
            return write_tree(folder_members(take_snapshot(spec, ()).folder), root), spec.name
        path = path.parent
    if roster.is_relative_to(path):
        raise ArenaError(
            "this folder holds the roster itself, which no bot may see."
            " Keep the bot in a folder of its own, or submit its one source file."
        )
    return write_tree(folder_members(path), root), name_from_file(path.name)


def _admit_program(program: str, folder: Path) -> None:
    """The sandbox shows a bot its program, so an author may name only their own or an installed one."""
    path = Path(os.path.normpath(folder / program))
    installed = {os.path.realpath(place) for place in os.get_exec_path() if place.startswith("/")}
    if path.is_relative_to(folder):
        if exists(path) and path.is_file():
            path.chmod(0o755)
    elif not Path(program).is_absolute() or os.path.realpath(path.parent) not in installed:
        raise ArenaError(
            f"it runs {quoted(program)}, which is outside its folder."
            " Name a file of its own, as in `./bot`, or an installed program, as in `python3`."
        )


def _refuse_inbox(folder: Path) -> None:
    """A folder of submissions with one loose source file would otherwise pass as a single bot."""
    if find_manifest(folder):
        return
    entries = list(folder.iterdir())
    bots = [
        entry
        for entry in entries
        if entry.name.lower().endswith(ARCHIVE_ENDINGS) or (entry.is_dir() and find_manifest(entry))
    ]
    if len(bots) > 1 or (bots and not any(entry.suffix.lower() in EXTENSIONS for entry in entries)):
        raise ArenaError("it holds other submissions. Name each of them, as in: arena submit inbox/*")


def _own_name(folder: Path) -> str | None:
    """A starter's name, which its author forgot to change, is not the bot's own."""
    path = find_manifest(folder)
    name = read_manifest(path).name if path else None
    return None if name in {starter.name for starter in shipped("example_bots").iterdir()} else name
