"""Takes a built bot through the scenarios. The first fault ends a scenario, and the process with it."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from time import perf_counter

from arena.check.advice import Symptoms, advise, broken_rule
from arena.check.findings import Finding
from arena.check.observed_bot import EXIT_TIME, ObservedBot
from arena.check.scenarios import Step, steps
from arena.config.roster import Roster
from arena.model.record import Record
from arena.model.referee import Illegal
from arena.packaging.spec import BotSpec
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.process.program import Program
from arena.run.stand_in import casually
from arena.run.trial import Faulted, play_trial

_END_OF_INPUT = "end of input"
_FIRST_MOVE = 2  # its id


class Checker:
    def __init__(
        self, spec: BotSpec, program: Program, roster: Roster, found: Callable[[Finding], None]
    ) -> None:
        self._spec = spec
        self._program = program
        self._roster = roster
        self._found = found
        self._everyone: list[Bot] = []
        self._bot = ObservedBot.watching(program)
        self._can_play_again = True
        self._games = 0
        self._played: list[tuple[Record, int]] = []  # each with the bot's seat

    async def run(self) -> None:
        checks = self._roster.game.checks(self._roster.equipment)
        entered = any(bot.name == self._spec.name for bot in self._roster.bots)
        async with lifecycle.attending(self._everyone):
            sound = await self._starts()
            for step in steps(checks, self._roster, entered):
                scenario = step.scenario
                if not (sound and scenario.trials):
                    self._found(Finding(scenario.title, "skipped", remark=scenario.why_none if sound else ""))
                elif not await self._plays(step):
                    sound = not step.ends_the_check
                    self._can_play_again &= not step.rules_out_reuse
            self._found(await self._exits() if sound else Finding(_END_OF_INPUT, "skipped"))
            for title, summary, warning in checks.remarks(self._played) if self._played and sound else ():
                self._found(
                    Finding(title, "warning" if warning else "passed", remark=summary, advice=warning)
                )

    async def _starts(self) -> bool:
        started = perf_counter()
        try:
            await self._new_process()
        except Faulted as faulted:
            self._found(await self._diagnose("starts", faulted.cause))
            return False
        self._found(Finding("starts", "passed", seconds=perf_counter() - started))
        return True

    async def _plays(self, step: Step) -> bool:
        scenario, game, equipment = step.scenario, self._roster.game, self._roster.equipment
        try:
            if step.new_process or not (self._bot.running and self._can_play_again):
                await self._new_process(step.rewrite)
            self._bot.think_times.clear()
            for number, trial in enumerate(scenario.trials):
                if number and step.ready_between:
                    await self._get_ready()
                self._games += 1
                self._bot.miss(step.missed_moves, casually(Random(0)))
                record = await play_trial(game, equipment, self._bot, trial, self._games)
                if not step.missed_moves:
                    self._played.append((record, trial.seat))
        except Faulted as faulted:
            finding = await self._diagnose(scenario.title, faulted.cause, scenario.advice)
            self._found(replace(finding, verdict="warning") if step.only_warns else finding)
            return False
        self._found(Finding(scenario.title, "passed", think_times=self._bot.think_times[step.missed_moves :]))
        return True

    async def _exits(self) -> Finding:
        try:
            if not self._bot.running:
                await self._new_process()
        except Faulted as faulted:
            return await self._diagnose(_END_OF_INPUT, faulted.cause)
        seconds = await self._bot.close_input()
        self._bot.stop()
        if seconds is not None:
            return Finding(_END_OF_INPUT, "passed", seconds=seconds)
        advice = "Exit when reading finds the end of the input, as well as on `quit`. Stop any threads too."
        return self._failed(_END_OF_INPUT, f"still running {EXIT_TIME:g} s after its stdin closed", advice)

    async def _new_process(self, rewrite: Callable[[bytes], bytes] | None = None) -> None:
        self._bot.stop()
        self._bot = ObservedBot.watching(self._program, rewrite)
        self._everyone.append(self._bot)
        self._bot.start()
        await self._get_ready()

    async def _get_ready(self) -> None:
        if failure := await self._bot.get_ready():
            raise Faulted(failure)

    async def _diagnose(self, title: str, cause: Failure | Illegal, rule: str = "") -> Finding:
        """`rule` is the one that the scenario tries."""
        bot, recorder = self._bot, self._bot.recorder
        said, kind = recorder.said, cause.kind if isinstance(cause, Failure) else "illegal"
        arrival = await bot.await_missing_reply() if kind == "timeout" else "never"
        bot.stop()
        if arrival == "on exit":
            # The reply had not come, and the lines that are shown must not say that it had.
            recorder.said = said
        symptoms = Symptoms(cause, recorder.request, recorder.said, recorder.last_errors(), arrival)
        advice = advise(symptoms, self._spec, self._program)
        if not advice:
            game = self._roster.game
            facts = [broken_rule(symptoms, game), rule and f"This scenario's rule: {rule}"]
            if bot.request == _FIRST_MOVE and not (self._spec.game or self._played):
                facts.append(f"It was checked at the {game.name} game; `game:` in bot.yml names another.")
            advice = " ".join(filter(None, facts))
        return self._failed(title, f"{kind}: {cause.detail}", advice)

    def _failed(self, title: str, remark: str, advice: str) -> Finding:
        recorder = self._bot.recorder
        lines, errors = recorder.last_lines(), recorder.last_errors()
        return Finding(title, "failed", remark=remark, lines=lines, output=errors, advice=advice)
