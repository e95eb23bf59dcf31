"""Plays a batch: plain data in, updates out. One core, many cores and a cluster all come through here."""

import os
from collections.abc import Callable, Sequence

import trio

from arena.errors import MachineError
from arena.model.record import Record, SitOut
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.clock import usable_cores
from arena.process.program import Program
from arena.run.live_bots import LiveBots
from arena.run.prepared import PreparedBots
from arena.run.schedule import GROUP, Batch, Fixture
from arena.run.seats import BotSeats
from arena.store.packing import pack
from arena.store.think_times import ThinkTimes
from arena.store.update import Excerpt, Update

MAX_LIVE_BOTS = 2 * GROUP
STRIKES_TO_SIT_OUT = 2  # games sat out in a row, after which a bot sits out the rest of the batch
UPDATE_EVERY = 0.2
PAUSES_TO_RECOVER = (0.1, 0.5)  # before a game that the machine has spoiled is played again


class BatchPlayer:
    def __init__(self, prepared: PreparedBots, batch: Batch, deliver: Callable[[Update], None]) -> None:
        self._prepared = prepared
        self._programs: list[Program] = list(prepared.programs.values())
        self._batch = batch
        self._deliver = deliver
        self._bots = LiveBots(self._new_bot, MAX_LIVE_BOTS)
        self._strikes = dict(batch.strikes)
        self._update = Update(prepared.sandbox.summary)
        self._think_times: dict[int, list[float]] = {}

    async def play(self) -> None:
        """If cancelled, it delivers the finished games, and drops the one in play."""
        try:
            async with lifecycle.attending(self._bots.everyone), trio.open_nursery() as nursery:
                nursery.start_soon(self._deliver_regularly)
                for fixture in self._batch.fixtures:
                    self._keep(fixture, *await self._play_unspoiled(fixture))
                self._flush()
                nursery.cancel_scope.cancel()
        finally:
            self._flush()

    def _new_bot(self, index: int) -> Bot:
        program = self._programs[index]
        return Bot.of(program, cores=share_of_cores(program.limits.cores, index))

    async def _play_unspoiled(self, fixture: Fixture) -> tuple[Record, list[Bot]]:
        """A crash that can be the bot's doing or the machine's counts only if it happens again."""
        for attempt, pause in enumerate(PAUSES_TO_RECOVER):
            try:
                record, bots = await self._play_game(fixture)
            except MachineError as error:
                self._bots.forget_the_game(error)
            else:
                if attempt or not any(bot.blame_in_doubt for bot in bots):
                    return record, bots
                self._bots.forget_the_game("a process was killed, perhaps by the machine")
            await trio.sleep(pause)
        return await self._play_game(fixture)

    async def _play_game(self, fixture: Fixture) -> tuple[Record, list[Bot]]:
        batch, table = self._batch, self._batch.table
        bots = await self._bots.seat(fixture.seats)
        deal = table.deal(batch.seed, fixture.position)
        rotation = fixture.position % table.rotations
        record = table.new_record(fixture.position, [bot.name for bot in bots])
        for bot in bots:
            bot.log.begin_game(f"game {record.game} ({table.title}, deal {deal.number})")
            bot.blame_in_doubt = False
        benched = [
            s for s, bot in enumerate(fixture.seats) if self._strikes.get(bot, 0) >= STRIKES_TO_SIT_OUT
        ]
        seats = BotSeats(record, bots, deal.bot_seeds(rotation, table.players), benched)
        await seats.host(
            table.game, table.game.new_state(table.settings, self._prepared.equipment, deal), deal
        )
        return record, bots

    def _keep(self, fixture: Fixture, record: Record, bots: Sequence[Bot]) -> None:
        table_number = self._batch.table_number
        self._update.games.append(
            pack(self._batch.table.game, table_number, fixture.position, fixture.seats, record)
        )
        count_strikes(self._strikes, fixture.seats, record.sat_out)
        for index, bot in zip(fixture.seats, bots, strict=True):
            self._think_times.setdefault(index, []).extend(bot.think_times)
            bot.think_times.clear()
            for around in bot.log.take_excerpts():
                where = (index, table_number, fixture.position, around.fault)
                self._update.excerpts.append(Excerpt(*where, around.before, around.after))

    async def _deliver_regularly(self) -> None:
        while True:
            await trio.sleep(UPDATE_EVERY)
            self._flush()
            self._bots.end_the_restless()

    def _flush(self) -> None:
        update, self._update = self._update, Update(self._update.sandbox)
        if update.games:
            # A bot that has lost its files need not crash: it may only have played worse.
            for inventory in {self._programs[index].command.inventory for index in self._think_times}:
                if inventory:
                    inventory.check(thoroughly=False)
        while self._think_times:
            index, seconds = self._think_times.popitem()
            update.think_times.setdefault(index, ThinkTimes()).add(seconds)
        update.logs = {index: text for index, bot in self._bots.by_index.items() if (text := bot.log.take())}
        if update.games or update.logs:
            self._deliver(update)


def count_strikes(strikes: dict[int, int], seats: Sequence[int], sat_out: Sequence[SitOut]) -> None:
    out = {sit_out.seat for sit_out in sat_out}
    for seat, bot in enumerate(seats):
        strikes[bot] = strikes.get(bot, 0) + 1 if seat in out else 0


def share_of_cores(wanted: int | None, bot: int) -> list[int]:
    """Which of this process's cores a bot with a `cores` limit gets. Bots are spread over them."""
    cores = usable_cores()
    if wanted is None or wanted >= len(cores) or not hasattr(os, "sched_setaffinity"):
        return []
    return [cores[(bot * wanted + step) % len(cores)] for step in range(wanted)]
