"""The bots of a batch between games. Only those at the table get the processor."""

from collections.abc import Callable, Sequence

from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.usage import computed_below

_RESTLESS = 0.02  # seconds computed since it was first seen paused


class LiveBots:
    def __init__(self, new_bot: Callable[[int], Bot], most: int) -> None:
        self.by_index: dict[int, Bot] = {}  # the one seated longest ago first
        self.everyone: list[Bot] = []
        self._new_bot = new_bot
        self._most = most
        self._seated: Sequence[int] = ()
        self._computed: dict[int, float] = {}  # by those away from the table, at the first look

    async def seat(self, seats: Sequence[int]) -> list[Bot]:
        bots = self.by_index
        for index in self._seated:
            if index not in seats:
                bots[index].pause()
        self._seated = seats
        for index in seats:
            if index not in bots:
                bots[index] = self._new_bot(index)
                self.everyone.append(bots[index])
            bots[index] = bots.pop(index)
            bots[index].resume()
            self._computed.pop(index, None)
        if len(bots) > self._most:
            idle = [bot for index, bot in bots.items() if bot.running and index not in seats]
            async with lifecycle.attending(idle[: max(0, len(idle) + len(seats) - self._most)]):
                pass
        return [bots[index] for index in seats]

    def end_the_restless(self) -> None:
        """A timer can wake a paused bot. It is no fault: the bot gets a new process for its next game."""
        for index, bot in self.by_index.items():
            if bot.paused and index not in self._seated and bot.connection.pid:
                computed = computed_below(bot.connection.pid)
                if computed > self._computed.setdefault(index, computed) + _RESTLESS:
                    bot.stop()
                    bot.log.note("ended, as it went on computing while it waited for its next game")

    def forget_the_game(self, reason: object) -> None:
        """End every process, since those at the table have seen the deal."""
        for bot in self.everyone:
            bot.stop()
        for bot in self.everyone:
            bot.wait_stopped(lifecycle.QUIT_TIME)
        for index in self._seated:
            self.by_index[index].forget_the_game(reason)
