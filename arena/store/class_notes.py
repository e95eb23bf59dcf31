"""What a results folder keeps for its organiser alone: each bot's people and its source.

They are files beside the database, so that nothing which is made from the games can hold them.
"""

import os
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from arena.errors import ArenaError
from arena.model.people import Team
from arena.reading.files import MB, decode, read_limited
from arena.store.logs import log_path

PEOPLE = "people.json"
SOURCES = "sources.zip"
MAX_CHARACTERS = 200_000  # of one bot's source


@dataclass(frozen=True, slots=True)
class Notes:
    bots: dict[str, Team] = field(default_factory=dict)  # those that have people
    # As seen from the results and in full, since either may be moved.
    roster: tuple[str, ...] = ()


_FORMAT = TypeAdapter(Notes)


def write_notes(folder: Path, teams: Mapping[str, Team], roster: Path | None) -> None:
    places = (os.path.relpath(roster, folder.resolve()), roster) if roster else ()
    notes = Notes(dict(teams), tuple(os.fsencode(place).decode(errors="replace") for place in places))
    draft = folder / f"{PEOPLE}.part"
    draft.write_bytes(_FORMAT.dump_json(notes, indent=2, exclude_defaults=True) + b"\n")
    draft.replace(folder / PEOPLE)


def read_notes(folder: Path) -> Notes:
    path = folder / PEOPLE
    if not path.exists():
        return Notes()
    try:
        return _FORMAT.validate_json(decode(read_limited(path, 64 * MB), path).text)
    except ValidationError as error:
        raise ArenaError(f"{path} is damaged: {error.errors()[0]['msg']}") from None


def course_folder(folder: Path) -> Path:
    """That of the roster which was played, or else the one that holds the results."""
    rosters = (folder.resolve() / place for place in read_notes(folder).roster)
    return next((path for path in rosters if path.is_file()), folder.resolve()).parent.resolve()


def write_sources(folder: Path, sources: Iterable[tuple[str, Mapping[str, str]]]) -> None:
    """Each bot comes with the text of its files, by their names."""
    draft = folder / f"{SOURCES}.part"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for bot, texts in sources:
            for name, text in texts.items():
                valid_name = os.fsencode(name).decode(errors="replace")
                archive.writestr(f"{_inside(bot)}/{valid_name}", text.encode(errors="replace"))
    draft.replace(folder / SOURCES)


def read_sources(folder: Path, bots: Iterable[str]) -> dict[str, dict[str, str]]:
    """Of those bots for which some were kept."""
    wanted = {_inside(bot): bot for bot in bots}
    found: dict[str, dict[str, str]] = {}
    try:
        with suppress(FileNotFoundError), zipfile.ZipFile(folder / SOURCES) as archive:
            for member in archive.namelist():
                inside, _, name = member.partition("/")
                if inside in wanted:
                    with archive.open(member) as file:
                        text = file.read(4 * MAX_CHARACTERS).decode(errors="replace")
                    found.setdefault(wanted[inside], {})[name] = text
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ArenaError(f"{folder / SOURCES} is damaged ({error}). Restore it, or delete it.") from None
    return found


def _inside(bot: str) -> str:
    return log_path(Path(), bot).stem
