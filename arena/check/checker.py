"""Takes a built bot through the corners. The first fault ends a corner, and the process with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from time import perf_counter

from arena.check.advice import Symptoms, cure
from arena.check.corners import PLAIN_GAME, RESTART, SEVERAL_GAMES, Corner, RiggedDeal, corners
from arena.check.findings import Finding
from arena.check.observed_bot import EXIT_TIME, ObservedBot
from arena.games.auction.record import Auction, Fault, Round
from arena.games.auction.rules import Rules
from arena.games.auction.state import Game
from arena.games.auction.tiles import best_word, word_score
from arena.model.luck import Deal
from arena.packaging.build import Program
from arena.packaging.spec import BotSpec
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.run.seats import Referee
from arena.run.stand_in import StandIn
from arena.words.lexicon import Lexicon

_RIVALS_HIGHEST_BID = 8
_END_OF_INPUT = "end of input"


class _Faulted(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class _Trial(Game):
    """A game that stops at the first fault."""

    def __init__(self, rules: Rules, lexicon: Lexicon, corner: Corner, deal: Deal) -> None:
        super().__init__(rules, lexicon.words, RiggedDeal(deal, corner.rack))
        self.faults: Sequence[Fault] = ()
        self._bankrupt = corner.bankrupt

    def sell(self, amounts: list[int]) -> Auction:
        self._stop_at_fault()
        if self._bankrupt:
            self._bankrupt, amounts = False, list(self.points)
        return super().sell(amounts)

    def score(self, words: Sequence[str | None]) -> Round:
        self._stop_at_fault()
        return super().score(words)

    def _stop_at_fault(self) -> None:
        if self.faults:
            raise _Faulted(Failure(self.faults[0].kind, self.faults[0].detail))


class Checker:
    def __init__(
        self, spec: BotSpec, program: Program, lexicon: Lexicon, found: Callable[[Finding], None]
    ) -> None:
        self._spec = spec
        self._program = program
        self._lexicon = lexicon
        self._found = found
        self._everyone: list[Bot] = []
        self._bot = ObservedBot(program)
        self._can_play_again = True
        self._games = 0
        self._racks: list[tuple[str, str | None]] = []  # each with the word that it named

    async def run(self) -> None:
        async with lifecycle.attending(self._everyone):
            every = corners(self._lexicon)
            sound = await self._starts()
            for corner in every:
                if not sound:
                    self._found(Finding(corner.title, "skipped"))
                elif not corner.games:
                    self._found(Finding(corner.title, "skipped", remark="every rack has a word on this list"))
                else:
                    passed = await self._plays(corner)
                    # A bot that fails a plain game would fail all the others in the same way.
                    sound = passed or corner is not PLAIN_GAME
                    self._can_play_again &= passed or corner is not SEVERAL_GAMES
            self._found(await self._exits() if sound else Finding(_END_OF_INPUT, "skipped"))
            if self._racks and sound:
                self._found(self._judge_words())

    async def _starts(self) -> bool:
        started = perf_counter()
        try:
            await self._new_process()
        except _Faulted as faulted:
            self._found(await self._diagnose("starts", faulted.failure, ""))
            return False
        self._found(Finding("starts", "passed", seconds=perf_counter() - started))
        return True

    async def _plays(self, corner: Corner) -> bool:
        try:
            if corner.new_process or not (self._bot.running and self._can_play_again):
                await self._new_process(corner)
            self._bot.think_times.clear()
            for number, (rules, seat) in enumerate(corner.games):
                if number and corner.ready_between:
                    await self._get_ready()
                await self._play_game(corner, rules, seat)
        except _Faulted as faulted:
            finding = await self._diagnose(corner.title, faulted.failure, corner.advice)
            # A bot that never crashes is never restarted.
            self._found(replace(finding, verdict="warning") if corner is RESTART else finding)
            return False
        self._found(Finding(corner.title, "passed", think_times=self._bot.think_times[corner.missed_moves :]))
        return True

    async def _play_game(self, corner: Corner, rules: Rules, seat: int) -> None:
        self._games += 1
        deal, dice = Deal(0, "check", rules.hidden, self._games), Random(self._games)

        def bid(points: int) -> int:
            return min(points, dice.randint(0, _RIVALS_HIGHEST_BID))

        rivals: list[Bot] = [StandIn("rival", bid) for _ in range(rules.players - 1)]
        game = _Trial(rules, self._lexicon, corner, deal)
        referee = Referee(game, [*rivals[:seat], self._bot, *rivals[seat:]], deal.bot_seeds(0, rules.players))
        game.faults = referee.faults
        self._bot.moves_to_miss = corner.missed_moves
        async with lifecycle.attending(rivals):
            await referee.play()
        if not corner.missed_moves:
            self._racks += [(played.racks()[seat], played.words[seat]) for played in game.rounds]

    async def _exits(self) -> Finding:
        try:
            if not self._bot.running:
                await self._new_process()
        except _Faulted as faulted:
            return await self._diagnose(_END_OF_INPUT, faulted.failure, "")
        seconds = await self._bot.close_input()
        self._bot.stop()
        if seconds is not None:
            return Finding(_END_OF_INPUT, "passed", seconds=seconds)
        advice = "Exit when reading finds the end of the input, as well as on `quit`. Stop any threads too."
        return self._failed(_END_OF_INPUT, f"still running {EXIT_TIME:g} s after its stdin closed", advice)

    def _judge_words(self) -> Finding:
        missed = []
        for rack, word in self._racks:
            best = best_word(self._lexicon, rack)
            if best and (loss := word_score(best) - word_score(word or "")):
                missed.append(
                    (loss, f"{rack} holds {best}, which scores {loss} more than {word or 'no word'}.")
                )
        remark = f"in {len(self._racks) - len(missed)} of {len(self._racks)} racks"
        worst = max(missed)[1] if missed else ""
        return Finding("plays its best word", "warning" if missed else "passed", remark=remark, cure=worst)

    async def _new_process(self, corner: Corner = PLAIN_GAME) -> None:
        self._bot.stop()
        self._bot = ObservedBot(self._program, corner.rewrite)
        self._everyone.append(self._bot)
        self._bot.start()
        await self._get_ready()

    async def _get_ready(self) -> None:
        if failure := await self._bot.get_ready():
            raise _Faulted(failure)

    async def _diagnose(self, title: str, failure: Failure, advice: str) -> Finding:
        bot, recorder = self._bot, self._bot.recorder
        said = recorder.said
        arrival = await bot.await_missing_reply() if failure.kind == "timeout" else "never"
        bot.stop()
        if arrival == "on exit":
            recorder.said = (
                said  # the reply had not come, and the lines that are shown must not say that it had
            )
        symptoms = Symptoms(failure, recorder.request, recorder.said, recorder.last_errors(), arrival)
        remark = f"{failure.kind}: {failure.detail}"
        return self._failed(title, remark, cure(symptoms, self._spec, self._program.command, advice))

    def _failed(self, title: str, remark: str, advice: str) -> Finding:
        recorder = self._bot.recorder
        lines, errors = recorder.last_lines(), recorder.last_errors()
        return Finding(title, "failed", remark=remark, lines=lines, output=errors, cure=advice)
