"""Remembers where each entered bot came from, so that a new version replaces its own team's bot."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from arena.config.bots import Entry
from arena.errors import ArenaError
from arena.packaging.starters import starter_names
from arena.packaging.submission import git
from arena.packaging.submission.unpacking import own_name
from arena.reading.files import MB, decode, exists, read_limited, shown, typed_path
from arena.reading.suggest import quoted

FILE_NAME = "arena-origins.json"


@dataclass(frozen=True, slots=True)
class Origin:
    place: str
    name: str  # of the file, folder or repository that was handed in
    commit: str | None = None
    group: str = ""  # whose people a course system has listed
    digest: str = ""  # of a hand-in as it came

    @property
    def shown(self) -> str:
        return shown(Path(self.place)) if os.path.isabs(self.place) else self.place  # noqa: PTH117


_FORMAT = TypeAdapter(dict[str, Origin])


def place_of(source: str) -> str:
    """An absolute path, or a git URL without its credentials and its `#REF`."""
    if git.is_repository(source):
        source = git.without_credentials(source.partition("#")[0])
    place = source.rstrip("/").removesuffix(".git") if git.is_url(source) else typed_path(source, Path.cwd())
    return os.fsencode(place).decode(errors="replace")


def read_origins(roster: Path) -> dict[str, Origin]:
    """By each bot's folder, as seen from the roster, since an organiser may rename an entry."""
    path = roster.with_name(FILE_NAME)
    if not exists(path):
        return {}
    try:
        return _FORMAT.validate_json(decode(read_limited(path, 64 * MB), path).text)
    except ValidationError:
        raise ArenaError(
            f"{shown(path)} is damaged. Restore it, or delete it to forget where the bots came from."
        ) from None


def as_bytes(origins: dict[str, Origin]) -> bytes:
    return _FORMAT.dump_json(origins, indent=2, exclude_defaults=True) + b"\n"


def origins_by_name(entries: Sequence[Entry], roster: Path) -> dict[str, Origin]:
    recorded = {(roster.parent / folder).resolve(): origin for folder, origin in read_origins(roster).items()}
    folders = {entry.name: entry.spec.folder for entry in entries if entry.spec}
    return {name: recorded[folder] for name, folder in folders.items() if folder in recorded}


def namesakes(name: str, entries: Sequence[Entry], origins: Mapping[str, Origin]) -> list[str]:
    """The bots that were entered under another name, but would take this one if left to themselves."""
    found = []
    for entry in entries:
        if entry.name == name or not (entry.spec and entry.spec.folder and entry.spec.owns_folder):
            continue
        origin = origins.get(entry.name)
        with suppress(ArenaError):  # a roster's `dir` may hold a bot.yml that nobody reads
            if (own_name(entry.spec.folder) or (origin and origin.name)) == name:
                found.append(entry.name)
    return found


def doubt_about(
    name: str, new: Origin, origins: Mapping[str, Origin], sharing_name: Sequence[str], batch: Sequence[str]
) -> str | None:
    """Why the submission may not be a new version of the bot called `name`. `batch` holds places."""
    old = origins.get(name)
    others = {other: origin for other, origin in origins.items() if other != name}
    if old and old.place == new.place:
        rivals = [other for other in sharing_name if other not in others or others[other].place == new.place]
    else:
        rivals = [other for other, origin in others.items() if origin.place == new.place]
        if not old or old.name != new.name:
            rivals += [other for other, origin in others.items() if origin.name == new.name]
        rivals += sharing_name
    if rivals:
        first, second = (_described(bot, origins) for bot in (name, rivals[0]))
        return f"this could be a new version of {first} or of {second}."
    if old and old.place != new.place:
        nameless = _is_anyones(name) and (old.name != new.name or _is_anyones(new.name))
        if nameless or old.place in batch or (old.commit and new.commit):
            return f"this calls itself {quoted(name)}, but that bot came from {old.shown}."
    return None


def _is_anyones(name: str) -> bool:
    """The docs and the starters give these names to everybody."""
    return re.sub(r"[\W_]", "", name.lower()) in {"mybot", "bot", "main", "mine", *starter_names()}


def _described(name: str, origins: Mapping[str, Origin]) -> str:
    return f"{quoted(name)} (from {origins[name].shown})" if name in origins else quoted(name)
