"""One game outside any tournament, followed move by move. A person may hold one of the seats."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.named_bots import distinct
from arena.config.roster import Roster
from arena.model.luck import Deal
from arena.model.record import Fault, Record, SitOut
from arena.model.referee import Move, Referee
from arena.packaging.spec import BotSpec
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.transcript import Transcript
from arena.run.batch import share_of_cores
from arena.run.preparation import prepare_bots
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn

PERSON = "human"

# Called whenever the record may have grown, with each seat's new output and the seats newly at fault.
Watcher = Callable[[dict[int, bytes], set[int]], None]


class WatchedSeats(BotSeats):
    def __init__(self, record: Record, bots: Sequence[Bot], seeds: Sequence[int], watcher: Watcher) -> None:
        super().__init__(record, bots, seeds)
        self._watcher = watcher
        self._faults_shown = self._sit_outs_shown = 0
        for bot in bots:
            bot.log.keeps_notes = False  # they say what the watcher shows anyway

    def announce(self, lines: str) -> None:
        super().announce(lines)
        self.show()

    async def ask(self, referee: Referee[Move], seats: Sequence[int]) -> list[Move]:
        self._watcher({}, set())
        return await super().ask(referee, seats)

    def show(self) -> None:
        faults, sit_outs = self.record.faults, self.record.sat_out
        new: list[Fault | SitOut] = [*faults[self._faults_shown :], *sit_outs[self._sit_outs_shown :]]
        self._faults_shown, self._sit_outs_shown = len(faults), len(sit_outs)
        for bot in self._bots:
            if bot.running:
                bot.drain_errors()
        outputs = {seat: output for seat, bot in enumerate(self._bots) if (output := bot.log.take())}
        self._watcher(outputs, {incident.seat for incident in new})


async def exhibit(roster: Roster, record: Record, deal: Deal, bots: Sequence[Bot], watcher: Watcher) -> None:
    seats = WatchedSeats(record, bots, deal.bot_seeds(0, len(bots)), watcher)
    async with lifecycle.attending(bots):
        await seats.host(roster.game, roster.game.new_state(record.settings, roster.equipment, deal), deal)
    seats.show()


def seat_players(specs: Sequence[BotSpec | None], roster: Roster, transcript: Path | None) -> list[Bot]:
    """The bots, built and known to start, and a person in the seat that has none."""
    names = distinct([spec.name if spec else PERSON for spec in specs])
    bots = tuple(replace(spec, name=name) for spec, name in zip(specs, names, strict=True) if spec)
    # A transcript holds its seat's secrets, and in a bot's own folder it would also force a new build.
    prepared = prepare_bots(replace(roster, bots=bots), private=[transcript.resolve()] if transcript else [])
    prepared.require_all()

    def take_seat(seat: int, name: str) -> Bot:
        if specs[seat] is None:
            return StandIn(name, roster.game.ask_person)
        program, tap = prepared.programs[name], Transcript(transcript, seat, name) if transcript else None
        return Bot.of(program, tap, share_of_cores(program.limits.cores, seat))

    return [take_seat(seat, name) for seat, name in enumerate(names)]
