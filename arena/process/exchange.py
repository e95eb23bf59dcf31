"""Asks several bots at once, and waits for all their replies under one clock.

Every request is written before any reply is awaited. A reply that has arrived always counts: a bot is late
only if its meter was past its allowance, and a read after that found nothing.
"""

import os
import select
import selectors
from collections.abc import Sequence
from contextlib import ExitStack
from os import sched_yield
from time import perf_counter

import trio

from arena.process.bot import Bot, Failure, milliseconds
from arena.process.clock import Meter, start_meter

# Most replies come so soon that entering trio and reading /proc would cost more than they do.
MAX_PATIENCE = 0.02


class Exchange:
    """For the bots of one table. The `others` on the same cores are never asked."""

    def __init__(self, bots: Sequence[Bot], others: Sequence[Bot] = ()) -> None:
        self.started = perf_counter()  # when the last requests were sent
        self._bots = self._asked = bots
        self._others = others
        shortest = min(bot.shortest_limit for bot in bots)
        self._patience = min(MAX_PATIENCE, shortest / 10)

    def ask(self, bots: Sequence[Bot], verb: str, request_texts: Sequence[str]) -> Sequence[Bot]:
        """Ask, and wait briefly without trio. Returns the bots for `wait` to settle."""
        self.started = started = perf_counter()
        self._asked = bots
        place = 0
        for bot in bots:
            bot.ask(verb, request_texts[place])
            place += 1  # noqa: SIM113 (it costs less than `enumerate`)
        # Quick bots now all answer in a row, which costs less than a turn of ours after each.
        sched_yield()
        yielded_again = False
        while True:
            elapsed, slow = perf_counter() - started, []
            for bot in bots:
                if bot.read():
                    bot.think_times.append(elapsed)
                else:
                    slow.append(bot)
            if not slow or elapsed >= self._patience:
                return slow
            if yielded_again or len(slow) == len(self._asked):
                _poll(slow, self._patience - elapsed)
            else:
                yielded_again = True
                sched_yield()  # the scheduler may have come back to us before all had had their turn
            bots = slow

    async def wait(self, bots: Sequence[Bot], verb: str) -> None:
        """Until each of these has replied, crashed or run out of time."""
        # Even if the whole table shares a third of one core, each bot can use its allowance within this.
        cap = 1 + 3 * sum(_allowance(bot, verb) for bot in self._bots)
        # Those who think between requests must not take the core from one who thinks on the clock.
        with ExitStack() as pauses:
            _pause([bot for bot in (*self._bots, *self._others) if bot not in self._asked], pauses)
            await _SlowWait(bots, verb, self.started, self._patience, cap).run(self._asked, pauses)


def _pause(bots: Sequence[Bot], pauses: ExitStack) -> None:
    for bot in bots:
        if not bot.paused:
            bot.pause()
            pauses.callback(bot.resume)


def _allowance(bot: Bot, verb: str) -> float:
    return bot.time_limit(verb) + (0 if verb == "ready" else bot.bank)


def _poll(bots: Sequence[Bot], seconds: float) -> None:
    events = select.poll()
    errors = {}
    for bot in bots:
        connection = bot.connection
        events.register(connection.output, select.POLLIN)
        if bot.backlog:
            bot.write()
            events.register(connection.input, select.POLLOUT)
        if not bot.errors_closed:
            events.register(connection.errors, select.POLLIN)
            errors[connection.errors.fileno()] = bot
    for pipe, _ in events.poll(seconds * 1000):
        if pipe in errors:
            errors[pipe].drain_errors()


class _SlowWait:
    def __init__(self, bots: Sequence[Bot], verb: str, started: float, unmetered: float, cap: float) -> None:
        self._verb = verb
        self._started = started
        self._unmetered = unmetered  # charged for the time before the meters start, however long that was
        self._cap = started + cap
        self._meters: dict[Bot, Meter] = {bot: start_meter(bot.connection.pid, bot.speakers) for bot in bots}
        self._due = {bot: self._next_reading(bot, unmetered) for bot in bots}
        self._selector = selectors.DefaultSelector()

    async def run(self, asked: Sequence[Bot], pauses: ExitStack) -> None:
        with self._selector as selector:
            for bot in self._meters:
                self._listen(bot)
            while self._meters:
                with trio.move_on_after(max(0, min(self._due.values()) - perf_counter())):
                    await trio.lowlevel.wait_readable(selector.fileno())
                for key, _ in selector.select(0):
                    self._serve(key.data, key.fileobj)
                for bot in [bot for bot, due in self._due.items() if due <= perf_counter()]:
                    self._check_time(bot)
                # Nor may those who have replied hold up a bot that the machine is slowing down.
                if any(perf_counter() - self._started > bot.time_limit(self._verb) for bot in self._meters):
                    _pause([bot for bot in asked if bot not in self._meters], pauses)

    def _listen(self, bot: Bot) -> None:
        self._selector.register(bot.connection.output, selectors.EVENT_READ, bot)
        if not bot.errors_closed:
            self._selector.register(bot.connection.errors, selectors.EVENT_READ, bot)
        if bot.backlog:
            self._selector.register(bot.connection.input, selectors.EVENT_WRITE, bot)

    def _serve(self, bot: Bot, pipe: object) -> None:
        connection = bot.connection
        if bot not in self._meters:
            return
        if pipe is connection.errors:
            bot.drain_errors()
            if bot.errors_closed:
                self._selector.unregister(connection.errors)
        elif pipe is connection.input:
            bot.write()
            if not bot.backlog:
                self._selector.unregister(connection.input)
        elif bot.read():
            self._settle(bot, min(self._charge(bot, replied=True), _allowance(bot, self._verb)))

    def _check_time(self, bot: Bot) -> None:
        capped = perf_counter() >= self._cap
        charge, allowance = self._charge(bot), _allowance(bot, self._verb)
        if charge <= allowance and not capped:
            self._due[bot] = self._next_reading(bot, charge)
        elif bot.read():
            self._settle(bot, min(charge, allowance))
        else:
            # A meter that could open no file has taken the bot's waiting for sleep.
            os.close(os.dup(self._selector.fileno()))
            limit = milliseconds(bot.time_limit(self._verb))
            bank = " and its time bank" if bot.limits.time_bank and self._verb != "ready" else ""
            bot.answer = Failure("timeout", f"no {self._verb} within {limit} ms{bank}")
            self._settle(bot, allowance)

    def _charge(self, bot: Bot, *, replied: bool = False) -> float:
        return self._unmetered + self._meters[bot].read(len(self._meters), replied=replied)

    def _next_reading(self, bot: Bot, charge: float) -> float:
        """No later than its allowance could run out, and often enough to notice a sleep."""
        allowance = _allowance(bot, self._verb)
        gap = min(max(allowance - charge, bot.time_limit(self._verb) / 20), allowance / 3)
        return min(self._cap, perf_counter() + gap)

    def _settle(self, bot: Bot, charge: float) -> None:
        del self._meters[bot], self._due[bot]
        for key in [key for key in self._selector.get_map().values() if key.data is bot]:
            self._selector.unregister(key.fileobj)
        bot.think_times.append(charge)
        if self._verb != "ready":
            bot.bank = max(0.0, bot.bank - max(0.0, charge - bot.time_limit(self._verb)))
