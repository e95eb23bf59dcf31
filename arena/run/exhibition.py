"""One game outside any tournament, followed move by move. A person may hold one of the seats."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.named_bots import distinct
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.game import Game
from arena.model.luck import Deal
from arena.model.record import Fault, Moment, Record, SitOut
from arena.model.referee import Move, Referee
from arena.model.state import State
from arena.packaging.spec import BotSpec
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.transcript import Transcript
from arena.run.batch import share_of_cores
from arena.run.preparation import prepare_bots
from arena.run.seats import BotSeats

PERSON = "human"

# Called whenever the record may have grown, with each seat's new output and the seats newly at fault.
Watcher = Callable[[dict[int, bytes], set[int]], None]
Noter = Callable[[Moment, tuple[int, ...]], None]  # called with the seats that have just moved


class WatchedSeats(BotSeats):
    """The `earlier` turns are made as they were, with nobody asked. `note` hears of each later one."""

    def __init__(
        self,
        record: Record,
        bots: Sequence[Bot],
        seeds: Sequence[int],
        watcher: Watcher,
        earlier: Sequence[Sequence[str]],
        note: Noter,
    ) -> None:
        super().__init__(record, bots, seeds)
        self._watcher, self._earlier, self._note = watcher, iter(earlier), note
        self._unnoted: tuple[Moment, tuple[int, ...]] | None = None
        self._faults_shown = self._sit_outs_shown = 0
        for bot in bots:
            bot.log.keeps_notes = False  # they say what the watcher shows anyway

    def announce(self, lines: str) -> None:
        super().announce(lines)
        self.show()

    async def ask(self, referee: Referee[Move], seats: Sequence[int]) -> list[Move]:
        self.note_last_turn()
        self._watcher({}, set())
        if (answers := next(self._earlier, None)) is None:
            moves = await super().ask(referee, seats)
            self._unnoted = referee.moment(), tuple(seats)
            return moves
        judged = [
            referee.judge(seat, text.encode().split()) for seat, text in zip(seats, answers, strict=False)
        ]
        if len(answers) != len(seats) or any(illegal for _, illegal in judged):
            raise ArenaError(f"the saved game is damaged at {self.record.describe(referee.moment())}")
        return [move for move, _ in judged]

    def note_last_turn(self) -> None:
        if self._unnoted:
            self._note(*self._unnoted)
            self._unnoted = None

    def show(self) -> None:
        faults, sit_outs = self.record.faults, self.record.sat_out
        new: list[Fault | SitOut] = [*faults[self._faults_shown :], *sit_outs[self._sit_outs_shown :]]
        self._faults_shown, self._sit_outs_shown = len(faults), len(sit_outs)
        for bot in self._bots:
            if bot.running:
                bot.drain_errors()
        outputs = {seat: output for seat, bot in enumerate(self._bots) if (output := bot.log.take())}
        self._watcher(outputs, {incident.seat for incident in new})


async def exhibit(
    game: Game,
    state: State,
    record: Record,
    deal: Deal,
    bots: Sequence[Bot],
    watcher: Watcher,
    earlier: Sequence[Sequence[str]],
    note: Noter,
) -> None:
    seats = WatchedSeats(record, bots, deal.bot_seeds(0, len(bots)), watcher, earlier, note)
    async with lifecycle.attending(bots):
        await seats.host(game, state, deal)
    seats.note_last_turn()
    seats.show()


def seat_names(specs: Sequence[BotSpec | None]) -> list[str]:
    return distinct([spec.name if spec else PERSON for spec in specs])


def seat_players(
    specs: Sequence[BotSpec | None], roster: Roster, transcript: Path | None
) -> list[Bot | None]:
    """The bots, built and known to start."""
    names = seat_names(specs)
    bots = tuple(replace(spec, name=name) for spec, name in zip(specs, names, strict=True) if spec)
    # A transcript holds its seat's secrets, and in a bot's own folder it would also force a new build.
    prepared = prepare_bots(replace(roster, bots=bots), private=[transcript.resolve()] if transcript else [])
    prepared.require_all()

    def take_seat(seat: int, name: str) -> Bot | None:
        if specs[seat] is None:
            return None
        program, tap = prepared.programs[name], Transcript(transcript, seat, name) if transcript else None
        return Bot.of(program, tap, share_of_cores(program.limits.cores, seat))

    return [take_seat(seat, name) for seat, name in enumerate(names)]
