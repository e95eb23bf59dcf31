"""Plays one game between running bots. Whatever a bot does, the game goes on, and that bot alone pays."""

from collections.abc import Collection, Sequence
from time import perf_counter

import trio

from arena.games.auction.protocol import Narrator
from arena.games.auction.record import Fault, FaultKind, SitOut
from arena.games.auction.state import Game
from arena.process import lifecycle
from arena.process.bot import Bot, Failure, milliseconds
from arena.process.exchange import Exchange, explain_crash
from arena.process.replies import judge_bid, judge_word

MAX_RESTARTS = 2
MAX_TIMEOUTS_RUNNING = 3
CHECKPOINT_EVERY = 0.05  # quick bots never make the referee wait, yet other tasks must get their turn

_PLAIN_AMOUNTS: dict[object, int] = {str(amount).encode(): amount for amount in range(2000)}
_NOT_PLAIN = 1 << 62


class Referee:
    """`bots` are by seat, running or not. The seats in `benched` are never asked."""

    def __init__(
        self, game: Game, bots: Sequence[Bot], seeds: Sequence[int], benched: Collection[int] = ()
    ) -> None:
        self.game = game
        self.faults: list[Fault] = []
        self.sat_out: list[SitOut] = []
        self._bots = bots
        self._seeds = seeds
        self._benched = benched
        self._narrator = Narrator(game, bots)
        self._exchange = Exchange(bots)
        self._down: set[int] = set()  # seats with no process
        self._out: set[int] = set()  # those of them that will get no other
        self._restarts = [0] * len(bots)
        self._banks: dict[int, int] = {}  # by seat, the milliseconds last announced
        self._next_checkpoint = 0.0

    async def play(self) -> None:
        game, narrator, exchange, bots = self.game, self._narrator, self._exchange, self._bots
        await self._begin()
        while not game.over:
            narrator.round_starts(game.start_round())
            while bidders := game.bidders:
                seats = await self._prepare(bidders) if self._needs_care() else bidders
                asked = [bots[seat] for seat in seats]
                if slow := exchange.ask(asked, "bid", narrator.bid_questions(seats)):
                    await exchange.wait(slow, "bid")
                amounts = [_PLAIN_AMOUNTS.get(bot.answer, _NOT_PLAIN) for bot in asked]
                if seats is not bidders or not self._affordable(amounts):
                    amounts = [await self._judge_bid(seat) if seat in seats else 0 for seat in bidders]
                narrator.sold(game.sell(amounts))
            narrator.scored(game.score(await self._collect_words()))
        narrator.game_over()
        for bot in bots:
            if bot.running:
                bot.drain_errors()

    def _needs_care(self) -> bool:
        return bool(self._down or self._banks) or self._exchange.started > self._next_checkpoint

    def _affordable(self, amounts: list[int]) -> bool:
        points = self.game.points
        if max(amounts) <= min(points):
            return True
        return all(amount <= points[seat] for amount, seat in zip(amounts, self.game.bidders, strict=True))

    async def _begin(self) -> None:
        bots = self._bots
        await lifecycle.start(
            [bot for seat, bot in enumerate(bots) if not (bot.running or seat in self._benched)]
        )
        self._down = {seat for seat, bot in enumerate(bots) if not bot.running}
        self._narrator.game_starts(self._seeds)
        for seat, bot in enumerate(bots):
            bot.bank = bot.limits.time_bank
            if bot.bank:
                self._banks[seat] = -1

    async def _collect_words(self) -> list[str | None]:
        everyone = range(len(self._bots))
        seats = await self._prepare(everyone) if self._needs_care() else everyone
        asked = [self._bots[seat] for seat in seats]
        if slow := self._exchange.ask(asked, "word", self._narrator.word_questions(seats)):
            await self._exchange.wait(slow, "word")
        words: list[str | None] = [None] * len(everyone)
        for seat, bot in zip(seats, asked, strict=True):
            if isinstance(bot.answer, bytes):
                words[seat], problem = judge_word(bot.answer, self.game.racks[seat], self.game.words)
                if problem:
                    self._fault(seat, "illegal", problem)
            else:
                await self._failed(seat)
        return words

    async def _judge_bid(self, seat: int) -> int:
        answer = self._bots[seat].answer
        if not isinstance(answer, bytes):
            await self._failed(seat)
            return 0
        amount, problem = judge_bid(answer, self.game.points[seat])
        if problem:
            self._fault(seat, "illegal", problem)
        return amount

    async def _prepare(self, seats: Sequence[int]) -> list[int]:
        """Do what is due between two moves, and return those of the seats that can be asked."""
        if perf_counter() > self._next_checkpoint:
            await trio.lowlevel.checkpoint()
            self._next_checkpoint = perf_counter() + CHECKPOINT_EVERY
        for seat in sorted(self._down.intersection(seats) - self._out):
            await self._revive(seat)
        for seat, announced in self._banks.items():
            if (left := milliseconds(self._bots[seat].bank)) != announced:
                self._banks[seat] = left
                self._narrator.bank(seat, left)
        return [seat for seat in seats if seat not in self._down]

    async def _revive(self, seat: int) -> None:
        bot = self._bots[seat]
        if seat in self._benched or self._restarts[seat] == MAX_RESTARTS:
            self._out.add(seat)
            self._narrator.dismiss(seat)
            self.sat_out.append(SitOut(seat, *self._moment()))
            if seat not in self._benched:
                bot.log.note(f"sits out the rest of the game after {MAX_RESTARTS} restarts")
            return
        self._restarts[seat] += 1
        bot.log.note("restarted")
        await lifecycle.start([bot])
        if bot.running:
            # Catching up is not part of its next move.
            bot.unsent = self._narrator.story(seat)
            await lifecycle.synchronise([bot])
        if isinstance(bot.answer, Failure):
            self._fault(seat, bot.answer.kind, f"on its restart: {bot.answer.detail}")
        else:
            self._down.remove(seat)

    async def _failed(self, seat: int) -> None:
        bot = self._bots[seat]
        await explain_crash(bot)
        assert isinstance(bot.answer, Failure)
        if bot.answer.kind == "crash" or bot.count_timeout() == MAX_TIMEOUTS_RUNNING:
            bot.stop()
            self._down.add(seat)
        self._fault(seat, *bot.answer)

    def _fault(self, seat: int, kind: FaultKind, detail: str) -> None:
        bot = self._bots[seat]
        fault = Fault(seat, *self._moment(), kind, detail)
        if bot.running:
            bot.drain_errors()
        bot.log.mark_fault(len(self.faults))
        move = f"auction {fault.auction}" if fault.auction else "word"
        bot.log.note(f"{kind} in round {fault.round}, {move}: {detail}")
        self.faults.append(fault)
        self._narrator.fault(fault, bot.request)

    def _moment(self) -> tuple[int, int | None]:
        """The round, and the auction within it or None for the word."""
        game = self.game
        return len(game.rounds), len(game.rounds[-1].auctions) + 1 if game.bidders else None
