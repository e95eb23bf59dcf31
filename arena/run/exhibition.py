"""One game outside any tournament, followed move by move. A person may hold one of the seats."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from arena.config.named_bots import distinct, load_named_bots
from arena.games.auction.record import Auction, Fault, Round, SitOut
from arena.games.auction.rules import Rules
from arena.games.auction.state import Game
from arena.model.luck import Deal
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.transcript import Transcript
from arena.run.batch import share_of_cores
from arena.run.preparation import prepare_bots
from arena.run.seats import Referee
from arena.run.stand_in import StandIn
from arena.words.lexicon import Lexicon


class Spectator(Protocol):
    def round_began(self, number: int, played: Round) -> None: ...

    def sold(self, played: Round) -> None: ...

    def scored(self, played: Round) -> None: ...

    def incident(self, incident: Fault | SitOut) -> None: ...

    def bot_wrote(self, seat: int, output: bytes, *, at_fault: bool) -> None: ...


class Person(Protocol):
    """It is asked with what a bot's request would hold, and its answers are legal."""

    seat: int

    def bid(self, letter: str, points: int, rack: str, auctions_left: int) -> int: ...

    def word(self, rack: str) -> str | None: ...


class Exhibition(Game):
    """A `StandIn` holds the person's seat. The person moves once the bots have, so no clock is running."""

    def __init__(
        self,
        rules: Rules,
        lexicon: Lexicon,
        deal: Deal,
        bots: Sequence[Bot],
        spectator: Spectator,
        person: Person | None,
    ) -> None:
        super().__init__(rules, lexicon.words, deal)
        self._bots = bots
        self._spectator = spectator
        self._person = person
        self._referee = Referee(self, bots, deal.bot_seeds(0, rules.players))
        self._faults_shown = self._sit_outs_shown = 0

    async def play(self) -> None:
        async with lifecycle.attending(self._bots):
            await self._referee.play()
        self._show_incidents()

    def start_round(self) -> Round:
        played = super().start_round()
        self._spectator.round_began(len(self.rounds), played)
        return played

    def sell(self, amounts: list[int]) -> Auction:
        if self._person and (seat := self._person.seat) in self.bidders:
            bid = self._person.bid(self.letter, self.points[seat], self.racks[seat], self.auctions_left)
            amounts[self.bidders.index(seat)] = bid
        auction = super().sell(amounts)
        self._spectator.sold(self.rounds[-1])
        self._show_incidents()
        return auction

    def score(self, words: Sequence[str | None]) -> Round:
        words = list(words)
        if self._person:
            words[self._person.seat] = self._person.word(self.racks[self._person.seat])
        played = super().score(words)
        self._spectator.scored(played)
        self._show_incidents()
        return played

    def _show_incidents(self) -> None:
        faults, sit_outs = self._referee.faults, self._referee.sat_out
        new: list[Fault | SitOut] = [*faults[self._faults_shown :], *sit_outs[self._sit_outs_shown :]]
        self._faults_shown, self._sit_outs_shown = len(faults), len(sit_outs)
        for seat, bot in enumerate(self._bots):
            own = [incident for incident in new if incident.seat == seat]
            for incident in own:
                self._spectator.incident(incident)
            if bot.running:
                bot.drain_errors()
            if output := bot.log.take():
                self._spectator.bot_wrote(seat, output, at_fault=bool(own))


def seat_players(
    players: Sequence[str], person: int | None, roster_file: Path | None, transcript: Path | None
) -> tuple[list[Bot], Lexicon]:
    """The bots that `players` name, built and known to start, and a stand-in in the person's seat."""
    seats = [seat for seat in range(len(players)) if seat != person]
    specs, roster = load_named_bots([players[seat] for seat in seats], roster_file)
    by_seat = dict(zip(seats, specs, strict=True))
    names = distinct([by_seat[seat].name if seat in by_seat else text for seat, text in enumerate(players)])
    guests = tuple(replace(spec, name=names[seat]) for seat, spec in by_seat.items())
    # A transcript holds concealed letters, and in a bot's own folder it would also force a new build.
    prepared = prepare_bots(
        replace(roster, bots=guests), private=[transcript.resolve()] if transcript else []
    )
    prepared.require_all()

    def take_seat(seat: int, name: str) -> Bot:
        if seat == person:
            return StandIn(name)
        program, tap = prepared.programs[name], Transcript(transcript, seat, name) if transcript else None
        return Bot.of(program, tap, share_of_cores(program.limits.cores, seat))

    return [take_seat(seat, name) for seat, name in enumerate(names)], roster.lexicon
