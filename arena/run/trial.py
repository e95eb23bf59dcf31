"""One bot against stand-ins, in a game that stops at its first fault."""

from random import Random

from arena.game import Game
from arena.model.equipment import Equipment
from arena.model.luck import Deal
from arena.model.record import Moment, Record
from arena.model.referee import Illegal
from arena.model.scenarios import Trial
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn, casually


class Faulted(Exception):
    def __init__(self, cause: Failure | Illegal) -> None:
        self.cause = cause


class _StrictSeats(BotSeats):
    def _fault(self, seat: int, moment: Moment, cause: Failure | Illegal) -> None:
        super()._fault(seat, moment, cause)
        raise Faulted(cause)


async def play_trial(
    game: Game,
    equipment: Equipment,
    bot: Bot,
    trial: Trial,
    number: int,
    seats: type[BotSeats] = _StrictSeats,
) -> Record:
    """`number` chooses the deal. Raises Faulted."""
    settings = game.table_settings(trial.settings["players"], trial.settings)
    reply = casually(Random(number))
    rivals: list[Bot] = [StandIn("rival", reply) for _ in range(settings["players"] - 1)]
    table = [*rivals[: trial.seat], bot, *rivals[trial.seat :]]
    deal = Deal(0, "check", game.variant_of(settings), number)
    record = game.new_record("check", settings, number, number, [each.name for each in table])
    state = (trial.new_state or game.new_state)(settings, equipment, deal)
    async with lifecycle.attending(rivals):
        await seats(record, table, deal.bot_seeds(0, len(table))).host(game, state, deal)
    return record
