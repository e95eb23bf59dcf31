"""Enters a download's hand-ins in the roster. Those that are in by an interruption are not checked again."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePath

from arena.config.bots import Entry
from arena.config.keys import MAX_BOTS
from arena.config.roster_file import load_draft
from arena.errors import ArenaError
from arena.model.class_sheet import Student
from arena.model.people import Directory, Person
from arena.packaging.fields import MAX_NAME
from arena.packaging.spec import BotSpec
from arena.reading.suggest import quoted
from arena.run.capacity import default_jobs
from arena.submit.course.checking import Checked, Task, check_all
from arena.submit.course.claims import Claim, Register
from arena.submit.course.download import HandIn
from arena.submit.course.file_names import read_label
from arena.submit.course.groups import with_groups
from arena.submit.entering import BOTS_FOLDER, Change, enter, folder_name
from arena.submit.origins import Origin, origins_by_name, read_origins
from arena.submit.rows import Row

SAVE_EVERY = 5.0  # seconds, or less often where saving takes long


class Intake:
    """The caller holds the roster's lock."""

    def __init__(
        self,
        roster: Path,
        hand_ins: Sequence[HandIn],
        students: Sequence[Student],
        *,
        replacing: bool = False,
        regroup: bool = False,
        name: str | None = None,
        name_from_path: bool = False,
    ) -> None:
        self._roster, self._students = roster, students
        self._replacing, self._name_from_path = replacing, name_from_path
        self._draft = load_draft(roster)
        self._entries = {entry.name: entry for entry in self._draft.entries}
        # An entry whose folder has been deleted is still its group's.
        by_folder = {folder.split("/")[-1].split(".")[0]: old for folder, old in read_origins(roster).items()}
        origins = {
            bot: by_folder[folder_name(bot)]
            for bot, entry in self._entries.items()
            if entry.broken and folder_name(bot) in by_folder
        }
        origins |= origins_by_name(self._draft.entries, roster)
        self._groups = {bot: origin.group for bot, origin in origins.items()}
        self._teams = {
            bot: people
            for bot, entry in self._entries.items()
            if (people := _people(entry, origins.get(bot)))
        }
        hand_ins = with_groups(hand_ins, students)
        if name and hand_ins[1:]:
            raise ArenaError(f"--name is for one submission, and this download has {len(hand_ins):,}.")
        self.claims = Register(self._teams, origins, students).claims(hand_ins, regroup=regroup, name=name)
        # The roster's order, which shows in the standings' ties, must say nothing of people's names.
        self.claims.sort(key=lambda claim: claim.hand_in.digest)
        self._late = {bot: entry.late for bot, entry in self._entries.items()}
        self._names = {name for entry in self._draft.entries for name in (entry.name, *entry.names)}
        self._taken = {folder_name(name) for name in self._names}
        self._room = MAX_BOTS - sum(entry.copies for entry in self._draft.entries)
        self._unsaved: dict[str, Change] = {}
        self._left_behind: list[Person] = []
        self._retired: list[Row] = []

    def take_in(self, jobs: int | None) -> Generator[Row, None, None]:
        for claim in self.claims:
            claim.refusal = claim.refusal or self._refusal(claim)
        ready = [claim for claim in self.claims if not (claim.refusal or claim.hand_in.problem)]
        for claim in self.claims:
            if claim.refusal:
                yield self._row(claim, "refused", claim.refusal)
            elif claim.hand_in.problem:
                yield self._row(claim, "broken", claim.hand_in.problem)
        tasks = [
            Task(
                c.hand_in.folder,
                c.bot or c.hand_in.label.name,
                self._entries.get(c.bot or ""),
                self._replacing,
            )
            for c in ready
        ]
        roster = replace(self._draft.roster, private=tuple({task.folder.parent for task in tasks}))
        jobs = jobs or default_jobs([BotSpec("", limits=self._draft.limits)], 1)
        next_save = time.monotonic() + SAVE_EVERY
        try:
            with closing(check_all(tasks, replace(self._draft, roster=roster, entries=()), jobs)) as checks:
                for checked, claim in zip(checks, ready, strict=True):
                    yield self._receive(claim, checked)
                    if (now := time.monotonic()) > next_save:
                        self._save()
                        next_save = time.monotonic() + max(SAVE_EVERY, 10 * (time.monotonic() - now))
        finally:
            self._save()

    def absent(self) -> list[Row]:
        """The bots and the students of whom the download had nothing."""
        heard_of = {bot for claim in self.claims for bot in (claim.bot, *claim.shares)}
        rows = [
            Row(bot, "missing", people, reason="Its last version plays on.")
            for bot, people in self._teams.items()
            if bot not in heard_of and self._entries.get(bot)
        ]
        everyone = [*(claim.people for claim in self.claims), *self._teams.values()]
        seen = Directory((person, None) for people in everyone for person in people)
        for person in (*self._left_behind, *(student.person for student in self._students)):
            if not seen.find(person):
                seen.add(person, None)
                rows.append(Row(None, "missing", [person], reason="Has no bot."))
        return self._retired + rows

    def cautions(self) -> list[str]:
        """What the download alone could not tell."""
        unlisted = {
            c.hand_in.label.system for c in self.claims if not (c.hand_in.has_everyone or self._students)
        }
        advice = {
            "Canvas": "Canvas names only one member of a group. For groups, add --people GROUPS.csv.",
            "Moodle": "Moodle's download has no lasting ids and no lateness, so people are known by name."
            " Add --people WORKSHEET.csv.",
        }
        return [text for system, text in advice.items() if system in unlisted]

    def _refusal(self, claim: Claim) -> str:
        entry = self._entries.get(claim.bot or "")
        if (entry and entry.spec and entry.spec.builtin) or (not entry and claim.bot in self._names):
            return f"the roster has another bot called {quoted(str(claim.bot))}."
        if not (entry or self._replacing) and claim.shares:
            return "its people have a bot already. Use --replace for a new one."
        return ""

    def _row(self, claim: Claim, status: str, reason: str = "") -> Row:
        hand_in = claim.hand_in
        return Row(claim.bot, status, claim.people, bool(hand_in.late), reason, hand_in.label.owner)

    def _receive(self, claim: Claim, checked: Checked) -> Row:
        hand_in, is_new = claim.hand_in, claim.bot not in self._entries
        if checked.problem:
            return self._row(claim, "broken", checked.problem)
        if checked.checkup and not checked.files:
            failed = next(each for each in checked.checkup.findings if each.verdict == "failed")
            row = self._row(claim, "broken", f"{failed.title}: {failed.remark}")
            return replace(row, checkup=checked.checkup)
        if not (checked.files or checked.unchanged):
            return self._row(claim, "refused", "its files have changed. Use --replace for a new version.")
        if is_new and self._room <= 0:
            return self._row(claim, "refused", f"the roster already has the limit of {MAX_BOTS:,} bots.")
        self._room -= is_new
        bot = claim.bot = claim.bot or self._new_name(hand_in, checked.own_name)
        if hand_in.late is None:  # this download does not say
            hand_in.late = checked.unchanged and self._late[bot]
        had = self._teams.get(bot, [])
        kept = [member for member, its in claim.known.values() if its == bot]
        left = [person for person in had if person not in kept and person not in claim.people]
        self._left_behind += left
        entry = self._entries.get(bot)
        before = entry and (list(entry.people), entry.late, self._groups.get(bot, ""))
        if checked.files or before != (claim.people, hand_in.late, claim.group):
            self._teams[bot], self._late[bot] = claim.people, hand_in.late
            origin = Origin(hand_in.place, hand_in.label.owner, group=claim.group, digest=hand_in.digest)
            old_files = entry.spec.folder if entry and entry.spec else None
            self._unsaved[bot] = Change(bot, None, checked.files, origin, old_files=old_files)
        for person, other in claim.known.values():
            if other != bot and person in self._teams.get(other, ()):
                self._leave(person, other)
        status = "unchanged" if checked.unchanged else "new" if is_new else "replaced"
        reason = f"No longer with {' & '.join(person.shown for person in left)}." if left else ""
        return replace(self._row(claim, status, reason), warnings=checked.warnings)

    def _leave(self, person: Person, bot: str) -> None:
        self._teams[bot] = [other for other in self._teams[bot] if other != person]
        self._unsaved.setdefault(bot, Change(bot, None))
        if not self._teams[bot]:
            self._room += 1
            self._retired.append(Row(bot, "retired", reason="All its people have other bots now."))

    def _new_name(self, hand_in: HandIn, own_name: str | None) -> str:
        """Names are posted, so none comes from a person's, or from a file's, which often holds one."""
        wanted = hand_in.label.name if self._name_from_path else own_name or hand_in.group
        wanted = (wanted or f"bot-{hand_in.digest[:4]}")[: MAX_NAME - 10]
        for number in count(1):
            name = wanted if number == 1 else f"{wanted}-{number}"
            # A folder outlasts its entry, and a name that has played is never another's.
            folder = self._roster.parent / BOTS_FOLDER / folder_name(name)
            if len(folder.name) < 50 and (folder.name in self._taken or folder.exists()):
                continue
            if name not in self._names:
                break
        self._names.add(name)
        self._taken.add(folder.name)
        return name

    def _save(self) -> None:
        if not self._unsaved:
            return
        unsaved, self._unsaved = self._unsaved, {}
        places = {entry.name: place for place, entry in enumerate(load_draft(self._roster).entries)}
        changes = []
        for bot, change in unsaved.items():
            people = [person.as_keys() for person in self._teams[bot]]
            keys = {"people": people, "late": self._late[bot] or None} if people else None
            changes.append(replace(change, replacing=places.get(bot), keys=keys))
        enter(self._roster, changes)


def _people(entry: Entry, origin: Origin | None) -> list[Person]:
    """An entry without `people` may have come from a file whose name says whose it is."""
    if entry.people or not origin:
        return list(entry.people)
    labels = filter(None, map(read_label, PurePath(origin.place).parts[-2:]))
    return [label.person for label in labels if label.system != "Gradescope"][:1]
