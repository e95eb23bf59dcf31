"""Takes in submissions: each is copied, checked, and only then added to the roster."""

import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from arena.check import Checkup, check_bot
from arena.config.keys import MAX_BOTS
from arena.config.roster_file import Draft, load_draft, roster_path
from arena.config.tournaments import seating_problem
from arena.errors import ArenaError
from arena.packaging.submission.unpacking import Unpacked, as_submitted, unpack_submission
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.submit.entering import enter, locked, same_files


@dataclass(frozen=True, slots=True)
class Receipt:
    outcome: Literal["added", "replaced", "unchanged", "failed"]
    name: str
    folder: Path | None = None
    old_folder: Path | None = None
    commit: str | None = None
    checkup: Checkup | None = None


class Submitter:
    """Receives one batch of submissions for one roster."""

    def __init__(self, roster: Path, *, replacing: bool = False, name_from_path: bool = False) -> None:
        self.roster = roster_path(roster)
        self._replacing = replacing
        self._name_from_path = name_from_path
        self._draft = load_draft(self.roster)
        self._received: set[str] = set()
        if not (os.access(self.roster, os.W_OK) and os.access(self.roster.parent, os.W_OK)):
            raise ArenaError(f"cannot add bots to {shown(self.roster)}: it or its folder is read-only")

    def submit(self, source: str, name: str | None = None) -> Receipt:
        """Raises if it cannot even be checked. Neither kind of failure changes anything."""
        with tempfile.TemporaryDirectory(prefix="arena-submit-") as temporary:
            scratch = Path(temporary).resolve()
            with as_submitted(scratch):
                receipt = self._receive(unpack_submission(source, scratch, self.roster), name)
        if receipt.outcome != "failed":
            self._received.add(receipt.name)
        return receipt

    def warnings(self) -> list[str]:
        """What would now keep the roster from being played."""
        roster = self._draft.roster
        problems = (
            seating_problem(tournament, len(roster.bots), roster.game) for tournament in roster.tournaments
        )
        return list(dict.fromkeys(filter(None, problems)))

    def _receive(self, unpacked: Unpacked, name: str | None) -> Receipt:
        name = name or (None if self._name_from_path else unpacked.own_name) or unpacked.path_name
        if name in self._received:
            raise ArenaError(
                f"an earlier submission in this batch is also called {quoted(name)}."
                " Submit this one alone with --name, or name them all by file with --name-from-path."
            )
        receipt = Receipt("added", name, commit=unpacked.commit)
        old = next((entry.spec for entry in self._draft.entries if entry.name == name), None)
        if old and old.folder and old.owns_folder and same_files(unpacked.folder, old.folder):
            return replace(receipt, outcome="unchanged", folder=old.folder)

        self._place_for(name, self._draft)
        spec = replace(unpacked.spec, name=name, limits=old.limits if old else self._draft.limits)
        checkup = check_bot(spec, self._draft.roster)
        if not checkup.passed:
            return replace(receipt, outcome="failed", checkup=checkup)

        with locked(self.roster):
            # The check took a while, in which someone else may have changed the roster.
            place = self._place_for(name, load_draft(self.roster))
            folder = enter(unpacked.folder, name, self.roster, place)
            self._draft = load_draft(self.roster)
        outcome: Literal["added", "replaced"] = "added" if place is None else "replaced"
        old_folder = old.folder if old else None
        return replace(receipt, outcome=outcome, folder=folder, old_folder=old_folder, checkup=checkup)

    def _place_for(self, name: str, draft: Draft) -> int | None:
        """The index of the item that the bot replaces, or None if it is new."""
        for index, entry in enumerate(draft.entries):
            if name not in (entry.name, *entry.names):
                continue
            taken = f"{shown(self.roster)}:{entry.line} already has a bot called {quoted(name)}."
            if name != entry.name or (entry.spec and entry.spec.builtin):
                raise ArenaError(f"{taken} Give this one another name with --name.")
            if not self._replacing:
                raise ArenaError(f"{taken} Use --replace for a new version, or --name for another bot.")
            return index
        if sum(entry.copies for entry in draft.entries) >= MAX_BOTS:
            raise ArenaError(f"the roster already has the limit of {MAX_BOTS:,} bots")
        return None
