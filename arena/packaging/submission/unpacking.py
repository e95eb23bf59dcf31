"""Brings a submission of any kind into a scratch folder, and finds the bot in it."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from arena.errors import ArenaError, MachineError
from arena.packaging.fields import name_from_file
from arena.packaging.installed import check_programs
from arena.packaging.languages import EXTENSIONS
from arena.packaging.layout.project import SOURCE_FOLDERS
from arena.packaging.layout.wrapping import left_out_warnings
from arena.packaging.locate import bot_at
from arena.packaging.manifest import find_manifest, read_manifest
from arena.packaging.snapshot import take_snapshot
from arena.packaging.spec import BotSpec
from arena.packaging.starters import starter_names
from arena.packaging.submission import git
from arena.packaging.submission.members import (
    ARCHIVE_ENDINGS,
    folder_members,
    is_archive,
    unpack,
)
from arena.packaging.submission.tree import MAX_BYTES, too_large, write_tree
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.suggest import quoted

_RECEIVED, _FILES = "received", "files"
_UNREADABLE = (".rar", ".7z")
_MAX_FILE_NAME = 60  # characters, so that it fits in the 255 bytes that file systems allow
_SUBMISSIONS_FAULTS = (errno.ENAMETOOLONG, errno.EILSEQ, errno.EINVAL, errno.ELOOP, errno.EACCES)


@dataclass(frozen=True, slots=True)
class Unpacked:
    spec: BotSpec
    folder: Path
    path_name: str  # from the file, folder or repository that was handed in
    own_name: str | None  # from its bot.yml
    commit: str | None


def unpack_file(file: Path, scratch: Path, file_name: str | None = None) -> Unpacked:
    """An archive or one source file, in the empty folder `scratch`. Nothing else is read or fetched.

    `file_name` is what its author called it, if it was saved under another name. It may be any text.
    """
    last = re.split(r"[/\\\0]", file_name or file.name)[-1]
    name = name_from_file(last[-_MAX_FILE_NAME:].lstrip(". "))
    with as_submitted(scratch):
        if file.stat().st_size > MAX_BYTES:
            raise too_large()
        # Alone in a folder, it has no neighbours that could be taken for part of it.
        alone = scratch / _RECEIVED / name
        alone.parent.mkdir()
        shutil.copyfile(file, alone)
        folder, _ = _copy(alone, scratch / _FILES)
        _refuse_inbox(folder, "Pack one bot alone.")
        return _find_bot(scratch, folder, _without_ending(name))


def unpack_submission(source: str, scratch: Path, roster: Path | None = None) -> Unpacked:
    """Whatever `arena submit` takes: also a folder or a git URL. It must not hold the roster."""
    with as_submitted(scratch):
        if git.is_repository(source):
            archive, commit = git.export(source, scratch)
            place = source.partition("#")[0].rstrip("/").removesuffix(".git").rstrip("/")
            name = name_from_file(re.split(r"[/:]", place)[-1])
            folder = unpack(archive, scratch / _FILES)
        else:
            commit, (folder, name) = None, _copy(typed_path(source, Path.cwd()), scratch / _FILES, roster)
        _refuse_inbox(folder, "Name each of them, as in: arena submit inbox/*")
        return _find_bot(scratch, folder, name, commit)


def is_packed(source: str) -> bool:
    """Whether it is an archive or a repository, which cannot be played where it lies."""
    path = typed_path(source, Path.cwd())
    readable = os.path.isfile(path) and os.access(path, os.R_OK)
    return git.is_repository(source) or (
        readable and (is_archive(path) or path.suffix.lower() in _UNREADABLE)
    )


@contextmanager
def as_submitted(scratch: Path) -> Iterator[None]:
    """The user has never seen the scratch folder, so errors give paths as they are in the submission.

    What is the machine's fault, such as a full disk, stays a MachineError or an OSError.
    """
    try:
        yield
    except MachineError:
        raise
    except (ArenaError, OSError) as error:
        if isinstance(error, OSError) and error.errno not in _SUBMISSIONS_FAULTS:
            raise
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        for folder in (scratch / _FILES, scratch / _RECEIVED):
            for root in (str(folder), shown(folder)):
                message = message.replace(f"{root}/", "").replace(root, "it")
        raise ArenaError(message) from None


def _find_bot(scratch: Path, folder: Path, path_name: str, commit: str | None = None) -> Unpacked:
    spec = replace(bot_at(folder), warnings=left_out_warnings(scratch / _FILES, folder))
    if "/" in spec.run[0]:
        _admit_program(spec, folder)
    check_programs(spec)
    return Unpacked(spec, folder, path_name, own_name(folder), commit)


def _copy(path: Path, root: Path, roster: Path | None = None) -> tuple[Path, str]:
    if not exists(path):
        raise ArenaError(f"{no_such_path(path)} Submit a folder, a source file, an archive or a git URL.")
    if path.is_file() and is_archive(path):
        return unpack(path, root), _without_ending(path.name)
    if path.suffix.lower() in _UNREADABLE and path.is_file():
        raise ArenaError("only zip and tar archives can be read. Pack it again as a zip file.")
    if not path.is_dir():
        spec = bot_at(path)
        if not spec.owns_folder:
            # The snapshot adds the Python library to a script that imports it, as `arena check` saw it.
            return write_tree(folder_members(take_snapshot(spec, ()).folder), root), spec.name
        path = path.parent
    if roster and roster.is_relative_to(path):
        raise ArenaError(
            "this folder holds the roster itself, which no bot may see."
            " Keep the bot in a folder of its own, or submit its one source file."
        )
    return write_tree(folder_members(path), root), name_from_file(path.name)


def _without_ending(name: str) -> str:
    ending = next((end for end in ARCHIVE_ENDINGS if name.lower().endswith(end)), Path(name).suffix)
    return name_from_file(name[: len(name) - len(ending)])


def _admit_program(spec: BotSpec, folder: Path) -> None:
    """The sandbox shows a bot its program, so an author may name only their own or an installed one."""
    program = spec.run[0]
    path = Path(os.path.normpath(folder / spec.workdir / program))
    installed = {os.path.realpath(place) for place in os.get_exec_path() if place.startswith("/")}
    if path.is_relative_to(folder):
        if exists(path) and path.is_file():
            path.chmod(0o755)
    elif not Path(program).is_absolute() or os.path.realpath(path.parent) not in installed:
        raise ArenaError(
            f"it runs {quoted(program)}, which is outside its folder."
            " Name a file of its own, as in `./bot`, or an installed program, as in `python3`."
        )


def _refuse_inbox(folder: Path, cure: str) -> None:
    """A folder of submissions with one loose source file would otherwise pass as a single bot."""
    if find_manifest(folder):
        return
    entries = list(folder.iterdir())
    bots = [
        entry
        for entry in entries
        if entry.name.lower().endswith(ARCHIVE_ENDINGS) or (entry.is_dir() and find_manifest(entry))
    ]
    if len(bots) > 1 or (bots and not any(map(_is_code, entries))):
        raise ArenaError(f"it holds other submissions. {cure}")


def _is_code(entry: Path) -> bool:
    return entry.suffix.lower() in EXTENSIONS or entry.name.lower() in SOURCE_FOLDERS


def own_name(folder: Path) -> str | None:
    """A starter's name, which its author forgot to change, is not the bot's own."""
    path = find_manifest(folder)
    name = read_manifest(path).name if path else None
    return None if name in starter_names() else name
