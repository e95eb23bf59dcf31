"""Takes in submissions: each is copied, checked, and only then added to the roster."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from arena.check import Checkup, check_bot
from arena.config.bots import Entry
from arena.config.keys import MAX_BOTS
from arena.config.roster_file import Draft, load_draft, roster_path
from arena.config.tournaments import seating_problem
from arena.errors import ArenaError
from arena.model.people import Person
from arena.packaging.cautions import cautions
from arena.packaging.spec import BotSpec
from arena.packaging.submission.unpacking import Unpacked, as_submitted, unpack_submission
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.run.admission import refuse_unconfined
from arena.submit.entering import Change, enter, locked, same_files
from arena.submit.origins import Origin, doubt_about, namesakes, origins_by_name, place_of


@dataclass(frozen=True, slots=True)
class Receipt:
    outcome: Literal["added", "replaced", "unchanged", "failed"]
    name: str
    folder: Path | None = None
    old_folder: Path | None = None
    commit: str | None = None
    checkup: Checkup | None = None
    old_origin: Origin | None = None  # if this version came from somewhere else
    warnings: Sequence[str] = ()


def writable_roster(path: Path) -> Path:
    roster = roster_path(path)
    if not (os.access(roster, os.W_OK) and os.access(roster.parent, os.W_OK)):
        raise ArenaError(f"cannot add bots to {shown(roster)}: it or its folder is read-only")
    return roster


def seating_warnings(path: Path) -> list[str]:
    """What would now keep the roster from being played."""
    roster = load_draft(path).roster
    problems = (seating_problem(each, len(roster.bots), roster.game) for each in roster.tournaments)
    return list(dict.fromkeys(filter(None, problems)))


def has_these_files(entry: Entry, folder: Path) -> bool:
    old = entry.spec
    return bool(old and old.folder and old.owns_folder and same_files(folder, old.folder))


def check_submission(
    unpacked: Unpacked, name: str, entry: Entry | None, draft: Draft
) -> tuple[Checkup, Sequence[str]]:
    """As it would play in the `entry`. Also the warnings about its files."""
    limits = entry.spec.limits if entry and entry.spec else draft.limits
    params = {**unpacked.spec.params, **(entry.params if entry else {})}
    spec, roster = replace(unpacked.spec, name=name, limits=limits, params=params), draft.roster
    refuse_unconfined(roster, [(spec, unpacked.folder)])
    return check_bot(spec, roster), cautions(spec, unpacked.folder, roster.build_network)


class Submitter:
    """Receives one batch of submissions for one roster."""

    def __init__(
        self,
        roster: Path,
        batch: Sequence[str] = (),
        *,
        replacing: bool = False,
        name_from_path: bool = False,
    ) -> None:
        self._places = [place_of(source) for source in batch]
        self.roster = writable_roster(roster)
        self._replacing = replacing
        self._name_from_path = name_from_path
        self._draft = load_draft(self.roster)
        self._received: set[str] = set()

    def submit(self, source: str, name: str | None = None) -> Receipt:
        """Raises if it cannot even be checked. Neither kind of failure changes anything."""
        with tempfile.TemporaryDirectory(prefix="arena-submit-") as temporary:
            scratch = Path(temporary).resolve()
            with as_submitted(scratch):
                unpacked = unpack_submission(source, scratch, self.roster)
                origin = Origin(place_of(source), unpacked.path_name, unpacked.commit)
                receipt = self._receive(unpacked, origin, name)
        if receipt.outcome != "failed":
            self._received.add(receipt.name)
        return receipt

    def people_of(self, name: str) -> Sequence[Person]:
        return next((entry.people for entry in self._draft.entries if entry.name == name), ())

    def _receive(self, unpacked: Unpacked, origin: Origin, chosen: str | None) -> Receipt:
        name = chosen or (None if self._name_from_path else unpacked.own_name) or unpacked.path_name
        origins = origins_by_name(self._draft.entries, self.roster)
        entry = next((entry for entry in self._draft.entries if entry.name == name), None)
        # It may have been entered under another name, because its own was taken.
        renamed = [
            other for other in origins if entry and not chosen and origins[other].place == origin.place
        ]
        if same := self._with_same_files(unpacked.folder, [name, *renamed]):
            return Receipt("unchanged", self._not_yet_received(same.name), same.folder, commit=origin.commit)

        receipt = Receipt("added", self._not_yet_received(name), commit=origin.commit)
        self._place_for(name, self._draft, None if chosen else origin)
        checkup, warnings = check_submission(unpacked, name, entry, self._draft)
        if not checkup.passed:
            return replace(receipt, outcome="failed", checkup=checkup)

        with locked(self.roster):
            # The check took a while, in which someone else may have changed the roster.
            place = self._place_for(name, load_draft(self.roster), None if chosen else origin)
            change = Change(name, place, unpacked.folder, origin, {"late": None})
            folder = enter(self.roster, [change])[name]
            self._draft = load_draft(self.roster)
        receipt = replace(receipt, folder=folder, checkup=checkup, warnings=warnings)
        if place is None:
            return receipt
        moved = origins[name] if name in origins and origins[name].place != origin.place else None
        old_folder = entry.spec.folder if entry and entry.spec else None
        return replace(receipt, outcome="replaced", old_folder=old_folder, old_origin=moved)

    def _with_same_files(self, folder: Path, names: Sequence[str]) -> BotSpec | None:
        entries = {entry.name: entry for entry in self._draft.entries}
        for entry in filter(None, map(entries.get, names)):
            if entry.spec and has_these_files(entry, folder):
                return replace(entry.spec, name=entry.name)
        return None

    def _not_yet_received(self, name: str) -> str:
        if name in self._received:
            raise ArenaError(
                f"an earlier submission in this batch is also called {quoted(name)}."
                " Submit this one alone with --name, or name them all by file with --name-from-path."
            )
        return name

    def _place_for(self, name: str, draft: Draft, origin: Origin | None) -> int | None:
        """The index of the item that the bot replaces, or None if it is new.

        `origin` is None if the organiser chose the name, which leaves no doubt.
        """
        for index, entry in enumerate(draft.entries):
            if name not in (entry.name, *entry.names):
                continue
            taken = f"{shown(self.roster)}:{entry.line} already has a bot called {quoted(name)}."
            if name != entry.name or (entry.spec and entry.spec.builtin):
                raise ArenaError(f"{taken} Give this one another name with --name.")
            if not self._replacing:
                raise ArenaError(f"{taken} Use --replace for a new version, or --name for another bot.")
            if origin and entry.people:
                raise ArenaError(
                    f"{taken} It belongs to {entry.people[0].shown}, and nothing says whose this is."
                    " Say which bot it is: submit it alone, with --replace --name NAME."
                )
            if origin:
                self._require_same_team(name, origin, draft)
            return index
        if sum(entry.copies for entry in draft.entries) >= MAX_BOTS:
            raise ArenaError(f"the roster already has the limit of {MAX_BOTS:,} bots")
        return None

    def _require_same_team(self, name: str, origin: Origin, draft: Draft) -> None:
        origins = origins_by_name(draft.entries, self.roster)
        if self._name_from_path:
            sharing_name = [other for other in origins if other != name == origins[other].name]
        else:
            sharing_name = namesakes(name, draft.entries, origins)
        if doubt := doubt_about(name, origin, origins, sharing_name, self._places):
            raise ArenaError(f"{doubt} Say which bot it is: submit it alone, with --replace --name NAME.")
