"""Finds the hand-ins in a download, whether it comes as its zip file, its folder or its files."""

import hashlib
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from arena.config.keys import MAX_BOTS
from arena.errors import ArenaError, MachineError
from arena.model.people import Person
from arena.packaging.languages import EXTENSIONS
from arena.packaging.submission.members import ARCHIVE_ENDINGS, folder_members, reading_archive, zip_members
from arena.packaging.submission.tree import MAX_BYTES, File, Member, is_clutter, too_large, write_tree
from arena.packaging.submission.unpacking import as_submitted
from arena.reading.files import shown, typed_path
from arena.submit.course.file_names import Label, read_label

METADATA = "submission_metadata.yml"
_MAX_FOLDERS = 20 * MAX_BOTS  # some systems write one for each member of a group
_SECOND_UPLOAD = re.compile(r"-\d{1,3}(?=(?:\.\w+)?$)")


@dataclass(slots=True)
class HandIn:
    label: Label
    place: str
    folder: Path  # holds its files under their own names, unless there is a `problem`
    digest: str = ""
    uploads: frozenset[str] = frozenset()
    problem: str = ""
    people: list[Person] = field(default_factory=list)
    has_everyone: bool = False  # or else its one person may stand for a group
    group: str = ""
    late: bool | None = None


@dataclass(frozen=True, slots=True)
class Download:
    hand_ins: list[HandIn]
    others: list[str]  # those of the sources that are no part of it
    warnings: list[str]


def read_download(sources: Sequence[str], scratch: Path) -> Download:
    paths = {source: typed_path(source, Path.cwd()) for source in sources}
    loose = {source: path for source, path in paths.items() if _is_loose_part(path)}
    with ExitStack() as open_files:
        listing = _Listing()
        whole = [s for s, path in paths.items() if s not in loose and listing.add_whole(path, open_files)]
        others = [source for source in paths if source not in loose and source not in whole]
        if whole and (others or loose):
            # Otherwise a student's own zip file could pose as a download, with a bot for anybody in it.
            raise ArenaError(f"{whole[0]} holds a course system's download. Submit it apart from the rest.")
        for path in loose.values():
            listing.add_path(path)
        if len(listing.parts) > _MAX_FOLDERS:
            raise ArenaError(f"the download has more than the limit of {_MAX_FOLDERS:,} hand-ins")
        hand_ins = [listing.write(owner, scratch / str(n)) for n, owner in enumerate(listing.parts)]
    return Download(hand_ins, others, listing.warnings)


def _is_loose_part(path: Path) -> bool:
    label = read_label(path.name)
    if label is None or not os.path.exists(path):  # noqa: PTH110
        return path.name == METADATA and path.is_file()
    if label.system == "Gradescope":  # an author may well call a folder `submission_2`
        return path.is_dir() and (path.with_name(METADATA).exists() or label.name[-4:].isdigit())
    return label.system == "Moodle" or path.is_file()


def _is_download(names: Collection[str]) -> bool:
    strays = [name for name in names if name != METADATA and not read_label(name)]
    has_code = any(name.lower().endswith((*EXTENSIONS, "bot.yml", "bot.yaml")) for name in strays)
    labels = filter(None, map(read_label, names))
    sure = METADATA in names or any(
        each.system != "Gradescope" or each.name[-4:].isdigit() for each in labels
    )
    return sure and len(names) >= 2 * len(strays) and not has_code


class _Listing:
    def __init__(self) -> None:
        # By owner, and then by the name in the download.
        self.parts: dict[str, dict[str, list[Member]]] = defaultdict(dict)
        self.warnings: list[str] = []
        self._places: dict[str, str] = {}
        self._submitters: dict[str, list[Person]] = {}
        self._metadata_read: set[Path] = set()

    def add_whole(self, path: Path, open_files: ExitStack) -> bool:
        """False if it is no download."""
        if not os.access(path, os.R_OK):
            return False
        if path.is_file():
            return zipfile.is_zipfile(path) and self._add_zip(path, open_files)
        entries = [entry for entry in path.iterdir() if not is_clutter(entry.name)] if path.is_dir() else []
        if not _is_download([entry.name for entry in entries]):
            only_a_folder = len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink()
            return only_a_folder and self.add_whole(entries[0], open_files)
        for entry in sorted(entries):
            self.add_path(entry)
        return True

    def add_path(self, path: Path) -> None:
        metadata = path.with_name(METADATA)
        if metadata not in self._metadata_read and metadata.is_file():
            self._metadata_read.add(metadata)
            self._read_metadata(_member(metadata), shown(metadata))
        self._add(path.name, str(path), folder_members(path) if path.is_dir() else [_member(path)])

    def _add_zip(self, path: Path, open_files: ExitStack) -> bool:
        try:
            with reading_archive():
                members = list(zip_members(open_files.enter_context(zipfile.ZipFile(path))))
        except ArenaError:
            return False  # it is refused as any such submission is
        split = ((member.name.replace("\\", "/").strip("/").split("/"), member) for member in members)
        listed = [(parts, member) for parts, member in split if not any(map(is_clutter, parts))]
        while not _is_download(tops := {parts[0] for parts, _ in listed}):
            if len(tops) != 1:
                return False
            listed = [(parts[1:], member) for parts, member in listed if parts[1:]]
        inside: dict[str, list[Member]] = defaultdict(list)
        for (top, *rest), member in listed:
            inside[top].append(replace(member, name="/".join(rest)))
            if top == METADATA and isinstance(member, File):
                self._read_metadata(member, f"{METADATA} in {shown(path)}")
        for top, own in sorted(inside.items()):
            self._add(top, f"{path}/{top}", own)
        return True

    def _add(self, name: str, place: str, members: Iterable[Member]) -> None:
        """A member without a name is the file itself."""
        if label := read_label(name):
            self.parts[label.owner][name] = list(members)
            self._places.setdefault(label.owner, os.fsencode(place).decode(errors="replace"))
        elif name != METADATA:
            self.warnings.append(f"{name} is nobody's hand-in, so it was left out.")

    def _read_metadata(self, file: File, place: str) -> None:
        """Ruby wrote it, so its keys begin with a colon."""
        try:
            if file.size > MAX_BYTES:
                raise too_large()
            with reading_archive():
                data = _content(file)
            found = yaml.load(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
            for name, submission in found.items():
                self._submitters[name] = list(map(_submitter, submission[":submitters"]))
        except (ArenaError, yaml.YAMLError, AttributeError, KeyError, TypeError):
            raise ArenaError(f"{place} is not as Gradescope writes it. Export it again.") from None

    def write(self, owner: str, folder: Path) -> HandIn:
        parts = [(label, own) for name, own in self.parts[owner].items() if (label := read_label(name))]
        label = parts[0][0]
        hand_in = HandIn(label, self._places[owner], folder, people=[label.person], late=label.late)
        hand_in.uploads = frozenset(label.upload for label, _ in parts if label.upload)
        if label.system == "Gradescope":
            hand_in.people, hand_in.has_everyone = self._submitters.get(owner, []), True
        members = [
            replace(member, name=member.name or label.file)
            for label, own in parts
            for member in own
            if label.file is not None
        ]
        try:
            with as_submitted(folder.parent), reading_archive():
                write_tree(members, folder)
            if label.system == "Canvas":
                _restore_names(folder, len(hand_in.uploads))
            hand_in.digest = _digest(folder)
        except MachineError:
            raise
        except ArenaError as error:
            hand_in.problem = str(error)
        if not (hand_in.digest or hand_in.problem):
            hand_in.problem = "it has no files. Typed text and links are not read."
        return hand_in


def _member(path: Path) -> File:
    return File("", path.stat().st_size, False, lambda: path.open("rb"))


def _content(file: File) -> bytes:
    opened = file.open()
    assert opened
    with opened:
        return opened.read(MAX_BYTES)


def _submitter(keys: dict[str, str]) -> Person:
    name, sid, email = (keys.get(key, "").strip() for key in (":name", ":sid", ":email"))
    return Person(name, sid, email) if sid not in ("", "~", "null") else Person(name, email)


def _restore_names(folder: Path, uploads: int) -> None:
    """Canvas calls a student's second `bot.py` `bot-1.py`. A name that another file uses was meant."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    doubled = len(files) < uploads
    for file in files:
        first = folder / (_SECOND_UPLOAD.sub("", file.name) or file.name)
        others = (other for other in files if other != file and other.exists())
        if first == file or any(os.fsencode(file.name) in other.read_bytes() for other in others):
            continue
        if not first.exists():
            file.rename(first)
        elif first.name.lower().endswith((*EXTENSIONS, *ARCHIVE_ENDINGS)):
            doubled = True
    if doubled:
        raise ArenaError("it has two versions of a file. Give one download, and only the files that count.")


def _digest(folder: Path) -> str:
    """Empty if it has no files."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file.relative_to(folder)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest() if files else ""
