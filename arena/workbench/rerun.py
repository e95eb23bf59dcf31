"""Tells a bot what one seat of a stored game was told, and compares its answers with the stored ones.

The game goes on as it was stored, whatever the bot answers now. So do its faults, and with them its restarts.
"""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arena.errors import ArenaError
from arena.model.record import Fault, FaultKind, Moment, Record
from arena.model.referee import Illegal, Move, Referee
from arena.process import lifecycle
from arena.process.bot import Bot, Failure, Tap
from arena.process.program import Program
from arena.run.prepared import Breakage
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn
from arena.store.reader import Results
from arena.text import stored_quote
from arena.workbench.debugging import PlainProcess, UntimedBot


@dataclass(frozen=True, slots=True)
class Answer:
    """One request, with what counted then and what the bot makes of it now."""

    moment: Moment
    process: int  # how many of the bot's came before the one that was asked
    request: str
    stored: str
    stored_fault: Fault | None
    now: str | None  # None if it gave no reply
    fault: tuple[FaultKind, str] | None
    differs: bool
    output: bytes  # the end of what it has printed, if the answer differs or is a fault


@dataclass(slots=True)
class Rerun:
    record: Record
    seat: int
    inputs: list[bytes]  # of each of the bot's processes
    answers: list[Answer] = field(default_factory=list)
    ended_early: bool = False  # its process ended where the stored one did not

    @property
    def differences(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.differs]

    @property
    def input_to_debug(self) -> bytes:
        """Of the process that gave the first difference, or else the first answer."""
        return next((self.inputs[answer.process] for answer in (*self.differences, *self.answers)), b"")


class Heard(Tap):
    def __init__(self) -> None:
        self.inputs: list[bytes] = []  # of each of the bot's processes

    def sent(self, data: bytes) -> bytes:
        if data.startswith(b"hello "):
            self.inputs.append(b"")
        self.inputs[-1] += data
        return data


class _Gone(Exception):
    pass


class _StoredSeats(BotSeats):
    takes_short_cuts = False

    def __init__(self, results: Results, rerun: Rerun, bots: Sequence[Bot], heard: Heard) -> None:
        stored, plan = rerun.record, results.plan
        table_number, position = plan.locate(stored.game)
        table = plan.tables[table_number]
        seeds = results.deal(stored.game).bot_seeds(position % table.rotations, table.players)
        own_faults = [fault for fault in stored.faults if fault.seat == rerun.seat]
        # It sat out with no fault of its own only if it had done so in the games before.
        benched = [
            sit_out.seat for sit_out in stored.sat_out if sit_out.seat == rerun.seat and not own_faults
        ]
        super().__init__(table.new_record(position, stored.seats), bots, seeds, benched)
        self.is_benched = bool(benched)
        self._rerun, self._heard = rerun, heard
        self._stored_faults = {fault.moment: fault for fault in own_faults}

    async def _judge(self, referee: Referee[Move], seat: int) -> Move:
        moment, bot = referee.moment(), self._bots[seat]
        reply = self._rerun.record.reply(seat, moment)
        move, _ = referee.judge(seat, reply.encode().split())
        if seat != self._rerun.seat:
            return move
        stored_fault, outcome = self._stored_faults.get(moment), await bot.outcome()
        self._rerun.answers.append(self._compared(referee, move, reply, outcome))
        if stored_fault and stored_fault.kind != "illegal":
            bot.answer = Failure(stored_fault.kind, stored_fault.detail)
            return await super()._judge(referee, seat)
        if isinstance(outcome, Failure) and outcome.kind == "crash":
            raise _Gone
        if stored_fault:
            self._fault(seat, moment, Illegal(stored_fault.detail))
        return move

    def _compared(self, referee: Referee[Move], move: Move, reply: str, outcome: bytes | Failure) -> Answer:
        seat, moment = self._rerun.seat, referee.moment()
        bot, stored_fault = self._bots[seat], self._stored_faults.get(moment)
        fault: tuple[FaultKind, str] | None
        if isinstance(outcome, Failure):
            now, move_now, fault = None, referee.default(seat), (outcome.kind, outcome.detail)
        else:
            move_now, illegal = referee.judge(seat, outcome.split())
            now, fault = stored_quote(outcome.strip()), illegal and ("illegal", illegal.detail)
        kinds = fault and fault[0], stored_fault and stored_fault.kind
        # After a timeout nothing was stored, and whether it happens again depends on the machine.
        differs = kinds[0] == "crash" if kinds[1] == "timeout" else move_now != move or kinds[0] != kinds[1]
        if bot.running:
            bot.drain_errors()
        request = self._heard.inputs[-1][:-1].rpartition(b"\n")[2].decode()
        output = bot.log.recent if differs or fault else b""
        return Answer(
            moment, len(self._heard.inputs) - 1, request, reply, stored_fault, now, fault, differs, output
        )


async def rerun(
    results: Results, earlier: Sequence[Record], record: Record, name: str, program: Program, *, debug: bool
) -> Rerun:
    """The `earlier` games are played first, for what the bot keeps of them."""
    heard = Heard()
    with tempfile.TemporaryDirectory(prefix="arena-replay-") as scratch:
        in_earlier_game = Path(scratch, "earlier")
        plain = partial(PlainProcess, program, in_earlier_game)
        bot = UntimedBot.of(program, heard, connect=plain) if debug else Bot.of(program, heard)
        async with lifecycle.attending([bot]):
            in_earlier_game.touch()
            for game in earlier:
                await _play(results, game, name, bot, heard)
            in_earlier_game.unlink()
            return await _play(results, record, name, bot, heard)


async def _play(results: Results, record: Record, name: str, bot: Bot, heard: Heard) -> Rerun:
    found = Rerun(record, record.seats.index(name), heard.inputs)
    seats = {other: StandIn(other, lambda *_: "") for other in record.seats if other != name}
    bot.log.begin_game(f"game {record.game}")
    async with lifecycle.attending(list(seats.values())):
        table = _StoredSeats(results, found, [seats.get(each, bot) for each in record.seats], heard)
        try:
            game, deal = results.plan.game, results.deal(record.game)
            await table.host(game, game.state_to_repeat(record, results.equipment, deal), deal)
        except _Gone:
            found.ended_early = True
            bot.stop()
    if not found.answers and isinstance(bot.answer, Failure) and not table.is_benched:
        said = bot.log.recent.decode(errors="backslashreplace")
        raise ArenaError(f"{bot.name} {Breakage('start', bot.answer.detail, said)}")
    return found
