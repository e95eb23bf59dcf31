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
from arena.model.draw import Draw
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.run.late import obstacle, with_late_bots
from arena.run.schedule import make_tables, numbered
from arena.store.plan import Entrant, Plan, Table

MAX_FILES_LISTED = 200


def make_plan(roster: Roster, snapshots: Mapping[str, Snapshot], seed: int) -> Plan:
    house = sum(not bot.ranked for bot in roster.bots)
    return Plan(
        seed=seed,
        bots=make_entrants(roster, snapshots),
        tables=make_tables(roster.game, roster.tournaments, len(roster.bots), house),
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


def continued(stored: Plan, wanted: Plan, folder: Path, *, unconfined: bool, late: bool = False) -> Plan:
    """The stored plan with what may change: more games, later tables, weights, the ranking and `late` bots.

    `wanted` has any late bots last.
    """
    added = [name for name in wanted.names if name not in stored.names]
    if changes := list(_changes(stored, wanted, unconfined, late)):
        listed = "".join(f"  {change}\n" for change in changes)
        advice = " --late takes new bots into a league." * bool(added and not late)
        raise ArenaError(
            f"the results in {folder} cannot be mixed with this run's:\n{listed}"
            f"They were left untouched. Undo the change to go on with them, or use another --out.{advice}"
        )
    bots = [replace(old, ranked=new.ranked) for old, new in zip(stored.bots, wanted.bots, strict=False)]
    tables = [_carried_on(old, new) for old, new in zip(stored.tables, wanted.tables, strict=False)]
    tables = [each if each.draw else with_late_bots(each, len(bots), len(added)) for each in tables]
    return replace(
        stored,
        bots=(*bots, *wanted.bots[len(bots) :]),
        tables=numbered([*tables, *wanted.tables[len(tables) :]]),
        rank_by=wanted.rank_by,
    )


def _carried_on(old: Table, new: Table) -> Table:
    draw = new.draw and old.draw and replace(new.draw, seeds=old.draw.seeds, pairs=old.draw.pairs)
    return replace(new, games=new.games + old.late_games, draw=draw, late=old.late)


def _changes(stored: Plan, wanted: Plan, unconfined: bool, late: bool) -> Iterator[str]:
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
    for key in (key for key in was | now if key not in ("name", "digest")):
        whole = any(isinstance(label.get(key), dict | list) for label in (was, now))
        yield from (f"{key} has changed" if whole else change for change in _differences(was, now, key))
    before, after = ({bot.name: bot for bot in plan.bots} for plan in (stored, wanted))
    yield from (f"bot {name} was removed" for name in before if name not in after)
    added = [name for name in after if name not in before]
    yield from (f"bot {name} was added" for name in added if not late)
    if before.keys() == after.keys() and stored.names != wanted.names:
        yield "the order of the bots has changed"
    for name in filter(after.__contains__, before):
        yield from (f"bot {name}: {change}" for change in _bot_changes(before[name], after[name], unconfined))
    for number, old in enumerate(stored.tables):
        if number >= len(wanted.tables) or (new := wanted.tables[number]).title != old.title:
            yield f"the table {old.title} was removed or moved (new tables may only come last)"
            continue
        if added and late and (reason := obstacle(old, _carried_on(old, new), len(before))):
            yield f"{old.title}: no bot can join late, since {reason}"
            continue
        yield from (f"{old.title}: {change}" for change in _table_changes(old, new))
        if old.draw and old.draw.seeds and old.draw.source:
            for change in _source_changes(stored, wanted, old.draw.source):
                yield f"{old.title}: its entrants were chosen from {old.draw.source}, and since then {change}"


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
    before = _format(old)
    if not (old.draw and old.draw.seeds):
        del before["the number of entrants"]
    if changes := list(_differences(before, _format(new), *before)):
        yield changes[0]  # the others may only follow from it
        return
    games = old.games - old.late_games
    if old.draw and new.draw and new.draw.stages < old.draw.stages:
        yield f"stages went down from {old.draw.stages} to {new.draw.stages}"
    elif new.games < games:
        yield f"games went down from {games} to {new.games}"
    elif new.games > games and old.late:
        yield f"games cannot rise from {games} after a bot has joined late. Add a tournament instead"


def _format(table: Table) -> dict[str, Any]:
    draw = table.draw or Draw("league", 0)
    return {
        "pairing": draw.pairing,
        "the source of its entrants": draw.source,
        "the number of entrants": draw.entrants,
        "games": draw.match_games,
    }


def _source_changes(stored: Plan, wanted: Plan, source: str) -> Iterator[str]:
    """All that could make other bots its best."""
    if stored.rank_by != wanted.rank_by:
        yield "rank_by has changed. `arena table --rank-by` shows another order"
    if any(old.ranked != new.ranked for old, new in zip(stored.bots, wanted.bots, strict=False)):
        yield "a bot's `ranked` has changed"
    before, after = ([t for t in plan.tables if t.tournament == source] for plan in (stored, wanted))
    if sum(t.games - t.late_games for t in before) < sum(t.games for t in after):
        yield "that has more games"


def _differences(old: Mapping[str, Any], new: Mapping[str, Any], *keys: str) -> Iterator[str]:
    for key in keys:
        if old.get(key) != new.get(key):
            yield f"{key} has changed from {json.dumps(old.get(key))} to {json.dumps(new.get(key))}"
