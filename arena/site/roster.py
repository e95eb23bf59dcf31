"""The site's own copy of its roster, with the game's files and the house bots' files."""

import hashlib
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings

from arena.config.bots import Entry
from arena.config.roster import Roster
from arena.config.roster_file import Draft, load_draft
from arena.errors import ArenaError
from arena.games import game_file
from arena.packaging.snapshot import Snapshot
from arena.reading.document import read_document
from arena.reading.problems import Problems
from arena.reading.section import Section
from arena.run.preparation import take_snapshots
from arena.site.home import Home
from arena.site.postgres import refuse_if_builds_reach


@cache
def site_draft() -> Draft:
    draft = read_roster(settings.HOME.roster)
    return _confined(draft, draft.roster)


def final_draft() -> Draft:
    """A later roster changes only how its bots are confined."""
    return _confined(read_roster(settings.HOME.final_roster), site_roster())


def _confined(draft: Draft, present: Roster) -> Draft:
    """In a sandbox unless that is turned off, and with the site's folder hidden."""
    roster = replace(
        draft.roster,
        sandbox="off" if present.sandbox == "off" else "required",
        build_network=present.build_network,
        private=(settings.HOME.root,),
    )
    return replace(draft, roster=roster)


def site_roster() -> Roster:
    return site_draft().roster


def read_roster(path: Path) -> Draft:
    """Teams are still to come, so it may have too few bots, but no broken one."""
    draft = load_draft(path)
    problems = Problems(draft.roster.path or path)
    for entry in draft.entries:
        if entry.broken:
            problems.add(entry.line, entry.broken)
    problems.raise_any()
    return draft


def keep_copy(draft: Draft, home: Home) -> None:
    """Files are named by their content and the roster goes last, so it is replaced whole or not at all."""
    roster = draft.roster
    assert roster.path
    if roster.path == home.roster:
        return
    root = read_document(roster.path, Problems(roster.path)).plain() or {}
    assert isinstance(root, dict)
    snapshots = take_snapshots(roster, [home.root])
    items = zip(root.get("bots") or [], draft.entries, strict=True)

    def save(name: str, content: bytes) -> str:
        path = Path(hashlib.sha256(content).hexdigest()[:16], name)
        (home.roster.parent / path.parent).mkdir(exist_ok=True)
        home.write(home.roster.parent / path, [content])
        return str(path)

    game = roster.game
    replaced = (game.equipment_keys() or Section).known()
    copy = {key: value for key, value in root.items() if key not in replaced} | {
        **({"game": save(*file)} if (file := game_file(game)) else {}),
        **game.copy_equipment(roster.equipment, save),
        "bots": [_house_bot(item, entry, snapshots[entry.names[0]], home) for item, entry in items],
    }
    home.write(home.roster, [yaml.safe_dump(copy, allow_unicode=True, sort_keys=False).encode()])


def _house_bot(item: Any, entry: Entry, snapshot: Snapshot, home: Home) -> Any:
    spec = entry.spec
    assert spec
    if spec.builtin:
        return item
    folder = home.roster.parent / snapshot.digest[:16]
    if not folder.exists():
        copy = shutil.copytree(snapshot.folder, home.scratch / folder.name, symlinks=True)
        for name in snapshot.supplied:  # the arena supplies its own library again
            (copy / name).unlink()
        copy.rename(folder)
    given = item if isinstance(item, dict) else {}
    kept = {key: value for key, value in given.items() if key not in ("path", "dir")} | {"name": entry.name}
    if spec.workdir != ".":
        return kept | {"path": folder.name}  # no key says that, but the same files give the same commands
    params = {"params": dict(spec.params)} if spec.params else {}
    return kept | {"dir": folder.name, "build": spec.build, "run": list(spec.run)} | params


def refuse_misfit(roster: Roster, home: Home) -> None:
    """A new roster may change anything but what the stored teams and games depend on."""
    in_use = home.uploads.is_dir() and any(home.uploads.iterdir())
    home.require_restored(roster.site.database)
    if roster.site.database and roster.build_network and roster.sandbox != "off":
        refuse_if_builds_reach(roster.site.database)
    if home.database.exists() and roster.site.database:
        raise ArenaError(f"the site in {home.root} keeps its data in SQLite, so it cannot have a `database`.")
    if roster.path == home.roster or not home.roster.exists():
        return
    old = load_draft(home.roster).roster
    if old.game.name != roster.game.name:
        raise ArenaError(f"the site in {home.root} plays the {old.game.name} game. Use another folder.")
    if in_use and old.game != roster.game:
        raise ArenaError(f"teams have uploaded bots for another file of the game than {roster.path} names.")
    if in_use and old.equipment.label | {"name": ""} != roster.equipment.label | {"name": ""}:
        same_file = old.equipment.digest == roster.equipment.digest
        changed = "other rules" if same_file else f"another {old.equipment.kind}"
        raise ArenaError(f"teams have uploaded bots for {changed} than {roster.path} names.")
    if in_use and old.site.database and not roster.site.database:
        raise ArenaError(f"the site in {home.root} keeps its data in PostgreSQL, so it needs its `database`.")
