"""The word lists that a user has added by name. Each is a folder, which appears and goes as a whole."""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from arena.errors import ArenaError
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.tile_set import TileSet
from arena.reading.suggest import quoted

_NAME = re.compile(r"\w[\w.+-]{0,59}")


@dataclass(frozen=True, slots=True)
class Registered:
    name: str  # as it was typed
    folder: Path
    tiles: TileSet
    count: int
    digest: str
    leaves: Path | None

    def text(self) -> bytes:
        return (self.folder / Lexicon.file_name).read_bytes()


def lists_folder() -> Path:
    usual = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "seven-letter-arena")
    return Path(os.environ.get("ARENA_DATA") or usual, "words").resolve()


def registered(name: str) -> Registered | None:
    """In any letter case. Any text may be tried."""
    if not (folder := _folder_of(name)):
        return None
    try:
        about = json.loads((folder / "list.json").read_bytes())
        tiles, leaves = HouseRules.from_json(about).tiles, next(folder.glob("leaves.*"), None)
        return Registered(about["name"], folder, tiles, about["count"], about["digest"], leaves)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise damaged(name) from None


def damaged(name: str) -> ArenaError:
    return ArenaError(
        f"the copy of {quoted(name)} in {lists_folder()} is damaged."
        f" Add it again: arena words add {name} FILE --replace"
    )


def names() -> list[str]:
    """In lower case."""
    return sorted(folder.name for folder in lists_folder().glob("*") if _folder_of(folder.name))


def check_name(name: str, replace: bool) -> None:
    if not _NAME.fullmatch(name):
        raise ArenaError(f"{quoted(name)} cannot be a list's name. Use up to 60 letters, digits and `_.+-`.")
    if _folder_of(name) and not replace:
        raise ArenaError(f"there is a list {quoted(name)} already. To replace it, give --replace.")


def add(name: str, lexicon: Lexicon, leaves: Path | None) -> None:
    lists_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=lists_folder()) as scratch:
        draft, folder = Path(scratch, "new"), lists_folder() / name.lower()
        draft.mkdir()
        (draft / Lexicon.file_name).write_bytes(lexicon.text)
        about = lexicon.label | {"name": name, "count": len(lexicon.words)}
        (draft / "list.json").write_text(json.dumps(about))
        if leaves:
            suffix = leaves.suffix.lower() if leaves.suffix.lower() in (".klv", ".klv2") else ".csv"
            shutil.copyfile(leaves, draft / f"leaves{suffix}")
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)


def remove(name: str) -> None:
    if not (folder := _folder_of(name)):
        raise ArenaError(f"no list {quoted(name)} has been added. To see them: arena words list")
    with tempfile.TemporaryDirectory(prefix=".", dir=lists_folder()) as scratch:
        folder.rename(Path(scratch, "old"))


def _folder_of(name: str) -> Path | None:
    folder = lists_folder() / name.lower()
    return folder if _NAME.fullmatch(name) and folder.is_dir() else None
