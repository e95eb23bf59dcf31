"""Turns a roster into a plan, and checks that a stored run can go on under it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena import __version__
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.run.schedule import make_tables
from arena.store.plan import Entrant, Plan, Table

MAX_FILES_LISTED = 200


def make_plan(roster: Roster, snapshots: Mapping[str, Snapshot], seed: int) -> Plan:
    return Plan(
        seed=seed,
        bots=make_entrants(roster, snapshots),
        tables=make_tables(roster.game, roster.tournaments, len(roster.bots)),
        equipment=roster.equipment.label,
        version=__version__,
        rank_by=roster.rank_by,
    )


def make_entrants(roster: Roster, snapshots: Mapping[str, Snapshot]) -> tuple[Entrant, ...]:
    return tuple(_entrant(spec, snapshots[spec.name], roster) for spec in roster.bots)


def _entrant(spec: BotSpec, snapshot: Snapshot, roster: Roster) -> Entrant:
    game = roster.game
    source: dict[str, Any]
    if spec.builtin:
        revision = game.builtins[spec.builtin].revision
        source = {"builtin": spec.builtin, "settings": dict(spec.settings), "revision": revision}
    else:
        source = {"run": list(spec.run), "build": spec.build}
    if spec.params:
        source["params"] = dict(spec.params)
    digest = hashlib.sha256(json.dumps([source, snapshot.identity], sort_keys=True).encode()).hexdigest()
    if roster.build_network:
        source["build_network"] = True
    if spec.folder:
        source["dir"] = str(spec.folder)
        if len(snapshot.files) <= MAX_FILES_LISTED:
            source["files"] = snapshot.files
    return Entrant(spec.name, digest, spec.ranked, spec.limits.by_key(game), source)


def continued(stored: Plan, wanted: Plan, folder: Path, *, unconfined: bool) -> Plan:
    """The stored plan with what may change: more games, later tables, weights and the ranking."""
    if changes := list(_changes(stored, wanted, unconfined)):
        listed = "".join(f"  {change}\n" for change in changes)
        raise ArenaError(
            f"the results in {folder} cannot be mixed with this run's:\n{listed}"
            "They were left untouched. Undo the change to go on with them, or use another --out."
        )
    bots = tuple(replace(old, ranked=new.ranked) for old, new in zip(stored.bots, wanted.bots, strict=True))
    return replace(stored, bots=bots, tables=wanted.tables, rank_by=wanted.rank_by)


def _changes(stored: Plan, wanted: Plan, unconfined: bool) -> Iterator[str]:
    if stored.game.name != wanted.game.name:
        yield f"the game has changed from {stored.game.name} to {wanted.game.name}"
        return
    if stored.seed != wanted.seed:
        yield "the seed has changed"
    if stored.game.digest != wanted.game.digest:
        yield f"the file of the {wanted.game.name} game has changed"
        return
    was, now = stored.equipment, wanted.equipment
    if was["digest"] != now["digest"]:
        kind = wanted.game.equipment_type.kind
        yield f"the {kind} has changed: {now['name']} differs from the stored {was['name']}"
    yield from _differences(was, now, *(key for key in was | now if key not in ("name", "digest")))
    before, after = ({bot.name: bot for bot in plan.bots} for plan in (stored, wanted))
    yield from (f"bot {name} was removed" for name in before if name not in after)
    yield from (f"bot {name} was added" for name in after if name not in before)
    if before.keys() == after.keys() and stored.names != wanted.names:
        yield "the order of the bots has changed"
    for name in filter(after.__contains__, before):
        yield from (f"bot {name}: {change}" for change in _bot_changes(before[name], after[name], unconfined))
    for number, old in enumerate(stored.tables):
        if number >= len(wanted.tables) or wanted.tables[number].title != old.title:
            yield f"the table {old.title} was removed or moved (new tables may only come last)"
        else:
            yield from (f"{old.title}: {change}" for change in _table_changes(old, wanted.tables[number]))


def _bot_changes(old: Entrant, new: Entrant, unconfined: bool) -> Iterator[str]:
    yield from _differences(old.limits, new.limits, *old.limits)
    if old.digest == new.digest:
        return
    if commands := list(
        _differences(old.source, new.source, "builtin", "settings", "run", "build", "params")
    ):
        yield from commands
    elif "builtin" in old.source:
        if old.source.get("revision", 1) != new.source["revision"]:
            yield "it plays differently in this version of the arena"
    elif "files" in old.source and "files" in new.source:
        before, after = old.source["files"], new.source["files"]
        # An unconfined bot runs in its own folder, so a new file there is most likely its output.
        names = before.keys() if unconfined else before.keys() | after.keys()
        if changed := sorted(name for name in names if before.get(name) != after.get(name)):
            yield f"its code has changed ({', '.join(changed[:5])}{', …' if changed[5:] else ''})"
    else:
        yield "its code has changed"


def _table_changes(old: Table, new: Table) -> Iterator[str]:
    yield from _differences(old.to_json(), new.to_json(), *{**old.settings, **new.settings}, "duplicate")
    if new.games < old.games:
        yield f"games went down from {old.games} to {new.games}"


def _differences(old: Mapping[str, Any], new: Mapping[str, Any], *keys: str) -> Iterator[str]:
    for key in keys:
        if old.get(key) != new.get(key):
            yield f"{key} has changed from {json.dumps(old.get(key))} to {json.dumps(new.get(key))}"
