"""Keeps with a run what grades and audits need when the roster has moved on and the cache is gone."""

from collections.abc import Collection, Mapping
from pathlib import Path

from arena.config.roster import Roster
from arena.errors import machine_failures
from arena.packaging.layout.sources import find_sources
from arena.packaging.snapshot import Snapshot
from arena.store.class_notes import MAX_CHARACTERS, write_notes, write_sources


@machine_failures()
def keep_class_notes(folder: Path, roster: Roster, snapshots: Mapping[str, Snapshot]) -> None:
    write_notes(folder, {bot.name: bot.team for bot in roster.bots if bot.team.people}, roster.path)
    if own := {bot.name: snapshots[bot.name] for bot in roster.bots if not bot.builtin}:
        texts = (source_texts(each.folder, each.files.keys() - each.supplied) for each in own.values())
        write_sources(folder, zip(own, texts, strict=True))


def source_texts(folder: Path, names: Collection[str] | None) -> dict[str, str]:
    """As much as an audit reads, by each file's name. Only those with these `names`, if given."""
    room, texts = MAX_CHARACTERS, {}
    for source in find_sources(folder):
        name = str(source.path.relative_to(folder))
        if room > 0 and (names is None or name in names):
            texts[name] = source.text[:room]
            room -= len(texts[name])
    return texts
