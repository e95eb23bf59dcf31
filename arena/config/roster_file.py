"""Reads a roster file. Everything is checked before play, and every problem is reported at once."""

from dataclasses import dataclass, replace
from pathlib import Path

from arena.config.bots import Entry, limits_from, read_entries
from arena.config.game_keys import roster_keys
from arena.config.roster import Roster
from arena.config.site import SiteKeys
from arena.config.tournaments import read_tournaments, seating_problem
from arena.errors import ArenaError, BadKey
from arena.game import Game
from arena.games import game_named
from arena.model.equipment import Equipment
from arena.process.limits import Limits
from arena.reading import values
from arena.reading.document import Node, read_document
from arena.reading.files import exists, no_such_path
from arena.reading.problems import Problems
from arena.reading.suggest import quoted

FILE_NAME = "arena.yml"


@dataclass(frozen=True, slots=True)
class Draft:
    """A roster that is still being filled: it may have broken bots, too few, or too many for a table."""

    roster: Roster  # without its broken bots
    entries: tuple[Entry, ...]  # one for each item under `bots`, in order
    limits: Limits  # for a bot that overrides none


def roster_path(path: Path) -> Path:
    """The absolute path of the roster, which may be given by its folder."""
    path = path.resolve()
    if path.is_dir():
        path /= FILE_NAME
    if not exists(path):
        raise ArenaError(f"{no_such_path(path)} To start a new contest: arena init DIR")
    return path


def load_roster(path: Path, *, skip_broken: bool = False) -> Roster:
    """With `skip_broken`, a bot whose files or programs are missing is left out, with a note."""
    problems = Problems(roster_path(path))
    root = _read_root(problems)
    draft = _read_draft(root, problems)

    notes = list(draft.roster.notes)
    for entry in draft.entries:
        if entry.broken and skip_broken:
            notes.append(f"{problems.place(entry.line)}: skipped {quoted(entry.name)}: {entry.broken}")
        elif entry.broken:
            problems.add(entry.line, entry.broken)

    game = draft.roster.game
    count = sum(entry.copies for entry in draft.entries if not (entry.broken and skip_broken))
    listed = root.get("tournaments")
    items = listed.value if listed and isinstance(listed.value, list) and count >= game.players[0] else []
    bots = root.get("bots")
    if bots is None or not bots.value:
        problems.add(root.line_of("bots"), "there are no `bots`. List some, such as `- builtin: random`.")
    elif isinstance(bots.value, list):
        for index, tournament in enumerate(draft.roster.tournaments):
            if problem := seating_problem(tournament, count, game):
                line = items[index].line_of("players") if items else root.line_of("bots")
                problems.add(line, "\n".join([problem, *notes[len(draft.roster.notes) :]]))
    problems.raise_any()
    return replace(draft.roster, notes=tuple(notes))


def load_draft(path: Path) -> Draft:
    problems = Problems(roster_path(path))
    draft = _read_draft(_read_root(problems), problems)
    problems.raise_any()
    return draft


def _read_root(problems: Problems) -> Node:
    root = read_document(problems.path, problems)
    if root.value is None:
        return Node({}, 1)
    if not isinstance(root.value, dict):
        problems.stop(root.line, "this is not a roster, which starts with `bots:` and lists them below it.")
    return root


def _read_draft(root: Node, problems: Problems) -> Draft:
    base = problems.path.parent
    game = _read_game(root, problems)
    keys = roster_keys(game).read(root, problems)
    site = root.get("site")
    entries = read_entries(_items(root, "bots", problems), game, keys, base, problems)
    tournaments = read_tournaments(_items(root, "tournaments", problems), game, problems)
    try:
        equipment, notes = game.load_equipment(keys, base)
        everyone = min(sum(entry.copies for entry in entries), game.players[-1])
        game.check_table(equipment, max(game.players[0], *(each.players or everyone for each in tournaments)))
    except BadKey as error:
        problems.add(root.line_of(error.args[0]), str(error))
        equipment, notes = Equipment(), []
    roster = Roster(
        game=game,
        bots=tuple(bot for entry in entries for bot in entry.bots),
        equipment=equipment,
        tournaments=tuple(tournaments),
        seed=keys.seed,
        rank_by=keys.rank_by,
        sandbox=keys.sandbox,
        build_time=keys.build_time,
        build_network=keys.build_network,
        site=SiteKeys.read(site, problems) if site and site.value else SiteKeys(),
        path=problems.path,
        notes=tuple(notes),
    )
    return Draft(roster, tuple(entries), limits_from(game, keys))


def _read_game(root: Node, problems: Problems) -> Game:
    """The other keys mean nothing without it."""
    named = root.get("game")
    try:
        return game_named(values.text(named.plain()) if named else None, problems.path.parent)
    except ValueError as error:
        problems.stop(root.line_of("game"), f"`game` {error}")
    except ArenaError as error:
        problems.stop(root.line_of("game"), str(error))


def _items(root: Node, key: str, problems: Problems) -> list[Node]:
    node = root.get(key)
    if node is None or node.value is None:
        return []
    if not isinstance(node.value, list):
        problems.add(root.line_of(key), f"`{key}` must be a list. Start each item with `- ` on a new line.")
        return []
    return node.value
