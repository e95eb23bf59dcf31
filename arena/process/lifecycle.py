"""Starting bots up to their `ready`, and seeing them off."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import trio

from arena.process.bot import Bot, Failure
from arena.process.exchange import Exchange
from arena.process.usage import find_speakers

QUIT = "quit\n"
QUIT_TIME = 1.0


async def start(bots: Sequence[Bot], table: Sequence[Bot] = ()) -> None:
    """Start them side by side. One that fails is left stopped, with the `Failure` as its answer."""
    for bot in bots:
        bot.start()
    await synchronise(bots, table)
    for bot in bots:
        if bot.running and bot.connection.pid:
            bot.speakers = find_speakers(bot.connection.pid)


async def synchronise(bots: Sequence[Bot], table: Sequence[Bot] = ()) -> None:
    """Send what is queued and a `ready`, under the limit for starting up, which is no move of theirs."""
    if not bots:
        return
    exchange = Exchange(bots, table)
    if slow := exchange.ask(bots, "ready", ["\n"] * len(bots)):
        await exchange.wait(slow, "ready")
    for bot in bots:
        bot.think_times.pop()
        if isinstance(await bot.outcome(), Failure):
            bot.stop()


async def dismiss(bots: Sequence[Bot]) -> None:
    """Send `quit`, give them their second, and end what is left."""
    running = [bot for bot in bots if bot.running]
    for bot in running:
        bot.end_input(QUIT)
    with trio.move_on_after(QUIT_TIME):
        for bot in running:
            await bot.connection.exited()
    for bot in running:
        bot.stop()


@asynccontextmanager
async def attending(bots: Sequence[Bot]) -> AsyncIterator[None]:
    """However the block ends, none of these bots has a process afterwards. The list may grow meanwhile."""
    try:
        yield
        await dismiss(bots)
    finally:
        for bot in bots:
            bot.stop()
        deadline = trio.current_time() + QUIT_TIME
        for bot in bots:
            bot.wait_stopped(max(0.0, deadline - trio.current_time()))
