"""One team's games, as its pack carries them: a results database without the seed or another's secrets.

In the seed's place, it holds the random numbers that each game drew. They come from a one-way hash, and so
say nothing of any other deal. The file has a name of its own, so that nothing takes it for a whole run.
"""

import json
import re
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.errors import ArenaError
from arena.model.luck import Deal
from arena.model.record import Record
from arena.paths import DATABASE, cache_root
from arena.store.packing import pack
from arena.store.plan import Entrant
from arena.store.reader import Results
from arena.store.retrace import discrepancy
from arena.store.schema import reading
from arena.store.update import Excerpt, Update
from arena.store.writer import Writer

FILE_NAME = "games.sqlite"
MAX_BYTES = 4 << 30
_OWN_SOURCE = ("builtin", "settings", "params", "build_network")
_SCHEMA = (
    "CREATE TABLE team (name TEXT NOT NULL); CREATE TABLE luck (game INTEGER PRIMARY KEY, streams BLOB);"
)


@dataclass(frozen=True, slots=True)
class _NotedDeal(Deal):
    """Notes what is drawn from it."""

    drawn: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def stream(self, purpose: str, part: int, count: int) -> tuple[int, ...]:
        key = f"{purpose} {part} {count}"
        return self.drawn.setdefault(key, Deal.stream(self, purpose, part, count))


@dataclass(frozen=True, slots=True)
class _SeedlessDeal(_NotedDeal):
    def stream(self, purpose: str, part: int, count: int) -> tuple[int, ...]:
        if (numbers := self.drawn.get(f"{purpose} {part} {count}")) is None:
            raise ArenaError("this pack is damaged: it lacks some of the game's luck")
        return tuple(numbers)


def without_rivals_details(record: Record, team: str) -> Record:
    """A fault's detail may quote what a bot printed."""
    own = record.seats.index(team)
    record.faults = [fault if fault.seat == own else fault._replace(detail="") for fault in record.faults]
    return record


def without_folders(output: str, bot: Entrant) -> str:
    """A traceback names the bot's files by where they were on the organiser's machine."""
    folders = [
        rf"{re.escape(str(cache_root()))}/\w+/\w+",
        *([re.escape(bot.source["dir"])] if "dir" in bot.source else []),
    ]
    return re.sub(f"(?:{'|'.join(folders)})/", "", output)


def write_team_games(results: Results, team: str, games: Iterable[int], folder: Path) -> Path:
    """Into an empty folder."""
    plan = results.plan
    bots = tuple(_public(bot, team) for bot in plan.bots)
    update, luck, own = Update(""), [], plan.names.index(team)
    places = {name: place for place, name in enumerate(plan.names)}
    for number in games:
        record, (table_number, position) = (
            without_rivals_details(results.game(number), team),
            plan.locate(number),
        )
        table, seated = plan.tables[table_number], [places[name] for name in record.seats]
        update.games.append(pack(plan.game, table_number, position, seated, record))
        for place, fault in enumerate(record.faults):
            if seated[fault.seat] == own and (around := results.excerpt(team, number, place)):
                texts = (without_folders(part.decode(errors="replace"), plan.bots[own]) for part in around)
                update.excerpts.append(Excerpt(own, table_number, position, place, *map(str.encode, texts)))
        deal = _NotedDeal(plan.seed, table.tournament, table.variant, record.deal)
        discrepancy(plan.game, record, plan.game.state_to_repeat(record, results.equipment, deal), deal)
        deal.bot_seeds(position % table.rotations, table.players)
        luck.append((number, zlib.compress(json.dumps(deal.drawn).encode())))
    with Writer(folder, replace(plan, seed=0, bots=bots), results.equipment) as writer:
        writer.add([update])
    path = (folder / DATABASE).rename(folder / FILE_NAME)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"PRAGMA journal_mode = DELETE; {_SCHEMA}")
        database.execute("INSERT INTO team VALUES (?)", (team,))
        database.executemany("INSERT INTO luck VALUES (?, ?)", luck)
    return path


def _public(bot: Entrant, team: str) -> Entrant:
    source = {key: bot.source[key] for key in _OWN_SOURCE if key in bot.source and bot.name == team}
    return replace(bot, digest="", source=source)


class TeamGames(Results):
    def __init__(self, database: Path, pack: Path) -> None:
        super().__init__(database.parent, database.name)
        self.folder = pack
        with reading(self.path):
            self.team: str = self._database.execute("SELECT name FROM team").fetchone()[0]

    def game(self, number: int) -> Record:
        self.deal(number)
        return super().game(number)

    def deal(self, number: int) -> Deal:
        with reading(self.path):
            query = "SELECT streams FROM luck WHERE game = ?"
            row = 0 <= number < self.plan.games and self._database.execute(query, (number,)).fetchone()
            if not row:
                raise ArenaError(f"{self.folder} has no game {number}. It holds only those of {self.team}.")
            deal = super().deal(number)
            return _SeedlessDeal(
                0, deal.tournament, deal.variant, deal.number, json.loads(zlib.decompress(row[0]))
            )


@contextmanager
def open_games(path: Path) -> Iterator[Results]:
    """A results folder, or a team's pack: as the zip file or unpacked."""
    if (path / FILE_NAME).is_file():
        with TeamGames(path / FILE_NAME, path) as games:
            yield games
    elif path.is_file() and path.name != DATABASE:
        with (
            tempfile.TemporaryDirectory(prefix="arena-pack-") as scratch,
            TeamGames(_extracted(path, scratch), path) as games,
        ):
            yield games
    else:
        with Results(path) as results:
            yield results


def _extracted(pack: Path, folder: str) -> Path:
    try:
        with zipfile.ZipFile(pack) as archive:
            if archive.getinfo(FILE_NAME).file_size > MAX_BYTES:
                raise ArenaError(f"the games in {pack} are larger than the limit of {MAX_BYTES >> 30} GB")
            return Path(archive.extract(FILE_NAME, folder))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        raise ArenaError(
            f"{pack} is neither a folder of results nor a whole pack from `arena pack`"
        ) from None
