"""The seats of one game. Whatever a bot does, the game goes on, and that bot alone pays."""

from collections.abc import Collection, Sequence
from time import perf_counter

import trio

from arena.game import Game
from arena.model.luck import Deal
from arena.model.record import Fault, FaultKind, Moment, Record, SitOut
from arena.model.referee import Illegal, Move, Referee
from arena.model.state import State
from arena.process import lifecycle
from arena.process.bot import Bot, Failure, milliseconds
from arena.process.exchange import Exchange

MAX_RESTARTS = 2
MAX_TIMEOUTS_RUNNING = 3
CHECKPOINT_EVERY = 0.05  # quick bots never make the referee wait, yet other tasks must get their turn


class BotSeats:
    """`bots` are by seat, running or not. The seats in `benched` are never asked."""

    takes_short_cuts = True  # past `_judge`, when every answer is plainly legal

    def __init__(
        self, record: Record, bots: Sequence[Bot], seeds: Sequence[int], benched: Collection[int] = ()
    ) -> None:
        self.record = record
        self.seeds = seeds
        self._bots = bots
        self._benched = benched
        self._exchange = Exchange(bots)
        self._audience = list(bots)
        self._story: list[str | tuple[int, str]] = []  # every notice so far; with a seat, for it alone
        self._down: set[int] = set()  # seats with no process
        self._out: set[int] = set()  # those of them that will get no other
        self._restarts = [0] * len(bots)
        self._banks: dict[int, int] = {}  # by seat, the milliseconds last announced
        self._next_checkpoint = 0.0
        self._last_seats: tuple[int, ...] = ()
        self._last_asked: list[Bot] = []

    async def host(self, game: Game, state: State, deal: Deal) -> None:
        """Start the bots that need it, and play a new state of this deal into the record."""
        bots = self._bots
        await lifecycle.start(
            [bot for seat, bot in enumerate(bots) if not (bot.running or seat in self._benched)], bots
        )
        self._down = {seat for seat, bot in enumerate(bots) if not bot.running}
        for seat, bot in enumerate(bots):
            bot.position = state, seat
            bot.bank = bot.limits.time_bank
            if bot.bank:
                self._banks[seat] = -1
        referee = game.begin(state, self.record, deal, self)
        while seats := state.to_move():
            referee.make(await self.ask(referee, seats))
        self.announce("over\n")
        for bot in bots:
            if bot.running:
                bot.drain_errors()

    def tell(self, seat: int, lines: str) -> None:
        self._story.append((seat, lines))
        self._bots[seat].unsent += lines

    def announce(self, lines: str) -> None:
        self._story.append(lines)
        for bot in self._audience:
            bot.unsent += lines

    async def ask(self, referee: Referee[Move], seats: Sequence[int]) -> list[Move]:
        exchange, able = self._exchange, seats
        if self._down or self._banks or exchange.started > self._next_checkpoint:
            able = await self._prepare(seats, referee.moment())
        # This is the referee's innermost loop, where even a comprehension's cost shows.
        if len(able) == 1:
            asked = [self._bots[able[0]]]
        else:
            if able != self._last_seats:
                self._last_seats, self._last_asked = tuple(able), [*map(self._bots.__getitem__, able)]
            asked = self._last_asked
        if referee.prefaces:
            for seat in able:
                self._bots[seat].unsent += referee.prefaces[seat]
        if slow := exchange.ask(asked, referee.verb, referee.request_texts(able)):
            await exchange.wait(slow, referee.verb)
        if able is seats and self.takes_short_cuts:
            answers: list[object] = []
            for bot in asked:
                answers.append(bot.answer)
            if moves := referee.judge_quickly(answers):
                return moves
        return await self._judge_all(referee, seats, able)

    async def _judge_all(
        self, referee: Referee[Move], seats: Sequence[int], able: Sequence[int]
    ) -> list[Move]:
        return [await self._judge(referee, seat) if seat in able else referee.default(seat) for seat in seats]

    async def _judge(self, referee: Referee[Move], seat: int) -> Move:
        bot = self._bots[seat]
        answer = await bot.outcome()
        if isinstance(answer, Failure):
            if answer.kind == "crash" or bot.count_timeout() == MAX_TIMEOUTS_RUNNING:
                bot.stop()
                self._down.add(seat)
            self._fault(seat, referee.moment(), answer)
            return referee.default(seat)
        move, illegal = referee.judge(seat, answer.split())
        if illegal:
            self._fault(seat, referee.moment(), illegal)
        return move

    async def _prepare(self, seats: Sequence[int], moment: Moment) -> Sequence[int]:
        """Do what is due between two moves, and return those of the seats that can be asked."""
        if perf_counter() > self._next_checkpoint:
            await trio.lowlevel.checkpoint()
            self._next_checkpoint = perf_counter() + CHECKPOINT_EVERY
        for seat in sorted(self._down.intersection(seats) - self._out):
            await self._revive(seat, moment)
        for seat, announced in self._banks.items():
            if (left := milliseconds(self._bots[seat].bank)) != announced:
                self._banks[seat] = left
                self.tell(seat, f"bank {left}\n")
        return [seat for seat in seats if seat not in self._down] if self._down else seats

    async def _revive(self, seat: int, moment: Moment) -> None:
        bot = self._bots[seat]
        if seat in self._benched or self._restarts[seat] == MAX_RESTARTS:
            self._out.add(seat)
            self._audience.remove(bot)
            self.record.sat_out.append(SitOut(seat, moment))
            if seat not in self._benched:
                bot.log.note(f"sits out the rest of the game after {MAX_RESTARTS} restarts")
            return
        self._restarts[seat] += 1
        bot.log.note("restarted")
        await lifecycle.start([bot], self._bots)
        if bot.running:
            # Catching up is not part of its next move.
            bot.unsent = self._story_for(seat)
            await lifecycle.synchronise([bot], self._bots)
        if isinstance(bot.answer, Failure):
            self._fault(seat, moment, bot.answer._replace(detail=f"on its restart: {bot.answer.detail}"))
        else:
            self._down.remove(seat)

    def _story_for(self, seat: int) -> str:
        return "".join(
            told if isinstance(told, str) else told[1]
            for told in self._story
            if isinstance(told, str) or told[0] == seat
        )

    def _fault(self, seat: int, moment: Moment, cause: Failure | Illegal) -> None:
        bot, faults = self._bots[seat], self.record.faults
        kind: FaultKind = cause.kind if isinstance(cause, Failure) else "illegal"
        if bot.running:
            bot.drain_errors()
        bot.log.mark_fault(len(faults))
        bot.log.note(f"{kind} in {self.record.describe(moment)}: {cause.detail}")
        faults.append(Fault(seat, moment, kind, cause.detail))
        self.tell(seat, f"fault {bot.request} {kind} {cause.detail}\n")
