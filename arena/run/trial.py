"""One bot against stand-ins, in a game that stops at its first fault."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from arena.game import AnyGame
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal
from arena.model.record import Moment, Record
from arena.model.scenarios import Trial
from arena.model.seats import Illegal, Move, Question
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.process.program import Program
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn

_FIRST_MOVE_TIME = 1.0


class Faulted(Exception):
    def __init__(self, cause: Failure | Illegal) -> None:
        self.cause = cause


class _Answered(Exception):
    pass


class _StrictSeats(BotSeats):
    def _fault(self, seat: int, moment: Moment, cause: Failure | Illegal) -> None:
        super()._fault(seat, moment, cause)
        raise Faulted(cause)


class _FirstMoveSeats(_StrictSeats):
    async def ask(self, question: Question[Move], seats: Sequence[int]) -> list[Move]:
        moves = await super().ask(question, seats)
        if 0 in seats:
            raise _Answered
        return moves


async def play_trial(
    game: AnyGame, words: Lexicon, bot: Bot, trial: Trial, number: int, seats: type[BotSeats] = _StrictSeats
) -> Record:
    """`number` chooses the deal. Raises Faulted."""
    settings = game.table_settings(trial.settings["players"], trial.settings)
    reply = partial(game.stand_in, words=words, dice=Random(number))
    rivals: list[Bot] = [StandIn("rival", reply) for _ in range(settings["players"] - 1)]
    table = [*rivals[: trial.seat], bot, *rivals[trial.seat :]]
    deal = Deal(0, "check", game.variant_of(settings), number)
    record = game.record_type("check", settings, number, number, [each.name for each in table])
    async with lifecycle.attending(rivals):
        await seats(record, table, deal.bot_seeds(0, len(table))).host(trial.play or game.play, words, deal)
    return record


async def makes_a_move(bot: Bot, game: AnyGame, words: Lexicon) -> bool:
    """Whether a running bot answers the game's first request legally. It is stopped afterwards."""
    try:
        with suppress(_Answered):
            await play_trial(game, words, bot, Trial({"players": game.players[0]}, 0), 0, _FirstMoveSeats)
    except Faulted:
        return False
    finally:
        bot.stop()
    return True


async def starts_and_moves(bot: Bot, game: AnyGame, words: Lexicon) -> bool:
    async with lifecycle.attending([bot]):
        await lifecycle.start([bot])
        return bot.running and await makes_a_move(bot, game, words)


def quick_bot(program: Program) -> Bot:
    """On a short clock, so that a bot which never answers holds nothing up."""
    limits = program.limits
    short = replace(limits, move_time=min(limits.move_time, _FIRST_MOVE_TIME), time_bank=0, own_clocks=())
    return Bot.of(replace(program, limits=short))
