"""Plays one bot, with several choices of its parameters, against a field. No game is ever played twice."""

import hashlib
import json
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.model.luck import random_seed
from arena.model.settings import Settings
from arena.packaging.fields import param_name
from arena.packaging.spec import BotSpec
from arena.run.capacity import default_jobs, reserve_open_files
from arena.run.ledger import MAX_LOSSES
from arena.run.local import run_locally
from arena.run.planning import make_entrants
from arena.run.preparation import prepare_bots, take_snapshots
from arena.run.schedule import Batch, Fixture
from arena.store.packing import seated_bots, unpack
from arena.store.plan import Table
from arena.store.update import Update
from arena.workbench.ranges import Values

_DEALS_A_BATCH = 100
_SCHEMA = """
CREATE TABLE IF NOT EXISTS search (setup TEXT NOT NULL, seed TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (
    choice TEXT, deal INTEGER, lead REAL, faults INTEGER, PRIMARY KEY (choice, deal)
);
"""


@dataclass(frozen=True, slots=True)
class Outcome:
    leads: list[float]  # by deal: its points less the mean of its rivals'
    faults: int


def setup_digest(roster: Roster, settings: Settings, private: Sequence[Path]) -> str:
    """Of all that decides a game, but for the deal and the parameters that are tried."""
    bots = [(bot.digest, bot.limits) for bot in make_entrants(roster, take_snapshots(roster, private))]
    return hashlib.sha256(
        json.dumps([roster.game.digest or roster.game.name, roster.equipment.digest, settings, bots]).encode()
    ).hexdigest()


class Trials:
    """The roster's first bot is the one to tune, and the others are the field."""

    def __init__(
        self,
        roster: Roster,
        settings: Settings,
        database: sqlite3.Connection,
        private: Sequence[Path],
        jobs: int | None,
    ) -> None:
        self.advance: Callable[[int], object] = lambda games: None
        self._roster, self._database, self._private = roster, database, private
        self._table = Table(roster.game, "tune", settings, games=0)
        self._jobs = jobs or default_jobs(roster.bots, len(roster.bots))
        self._batches: deque[Batch] = deque()
        self._choices: list[str] = []
        self._losses = 0
        self.seed = 0
        reserve_open_files(len(roster.bots), self._jobs)

    def begin(self, setup: str, seed: int | None) -> int:
        """Returns how many games an earlier search has left."""
        self._database.executescript(_SCHEMA)
        stored = self._database.execute("SELECT setup, seed FROM search").fetchone()
        if stored and (stored[0] != setup or seed not in (None, int(stored[1]))):
            raise ArenaError("--out holds a search with other bots, settings or seed. Choose another folder.")
        self.seed = int(stored[1]) if stored else random_seed() if seed is None else seed
        if not stored:
            with self._database:
                self._database.execute("INSERT INTO search VALUES (?, ?)", (setup, str(self.seed)))
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def play(self, choices: Sequence[Values], deals: range) -> list[Outcome]:
        """Each choice meets the same deals from the same seats. An empty one is the bot's defaults."""
        self._choices = [json.dumps(choice, sort_keys=True) for choice in choices]
        rivals = range(len(choices), len(choices) + len(self._roster.bots) - 1)
        for number, key in enumerate(self._choices):
            stored = self._stored(key, deals)
            self.advance(len(stored))
            fixtures = [
                Fixture(deal, tuple(self._table.deal(self.seed, deal).seating([number, *rivals])))
                for deal in deals
                if deal not in stored
            ]
            for start in range(0, len(fixtures), _DEALS_A_BATCH):
                self._batches.append(
                    Batch(self.seed, number, self._table, fixtures[start : start + _DEALS_A_BATCH])
                )
        if self._batches:
            tuned, *field = self._roster.bots
            bots = [_with_values(tuned, choice, number) for number, choice in enumerate(choices)]
            roster = replace(self._roster, bots=(*bots, *field))
            prepared = prepare_bots(
                roster, private=self._private, try_starting=False, tell=lambda message: None
            )
            prepared.require_all()
            run_locally(prepared, self, min(self._jobs, len(self._batches)))
        played = (self._stored(key, deals).values() for key in self._choices)
        return [Outcome([lead for lead, _ in games], sum(faults for _, faults in games)) for games in played]

    def next_batch(self) -> Batch | None:
        return self._batches.popleft() if self._batches else None

    def record(self, updates: Iterable[Update]) -> None:
        table = self._table
        names = [""] * (len(self._choices) + len(self._roster.bots))
        with self._database:
            for packed in (packed for update in updates for packed in update.games):
                record, seat = unpack(packed, table, names), seated_bots(packed, table).index(packed.table)
                totals = [outcome[0] for outcome in record.outcomes()]
                lead = (totals.pop(seat) - fmean(totals)) / table.game.scoring.points.divisor(table.settings)
                faults = sum(fault.seat == seat for fault in record.faults)
                row = (self._choices[packed.table], packed.position, lead, faults)
                self.advance(
                    self._database.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", row).rowcount
                )

    def play_again(self, batch: Batch) -> None:
        self._losses += 1
        if self._losses == MAX_LOSSES:
            raise ArenaError(f"{MAX_LOSSES} workers were lost. If memory ran out, try fewer --jobs.")
        self._batches.append(batch)

    def tick(self) -> None:
        self.advance(0)

    def _stored(self, choice: str, deals: range) -> dict[int, tuple[float, int]]:
        query = (
            "SELECT deal, lead, faults FROM games WHERE choice = ? AND deal >= ? AND deal < ? ORDER BY deal"
        )
        rows = self._database.execute(query, (choice, deals.start, deals.stop))
        return {deal: (lead, faults) for deal, lead, faults in rows}


def _with_values(bot: BotSpec, values: Values, number: int) -> BotSpec:
    bot = replace(bot, name=f"{bot.name} (try {number + 1})")
    if bot.builtin:
        return replace(bot, settings={**bot.settings, **values})
    return replace(
        bot, params={**bot.params, **{param_name(name): str(value) for name, value in values.items()}}
    )
