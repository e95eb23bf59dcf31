"""How long a run will take, and how much disk, from a moment's trial of each bot.

A whole game of slow bots could take an hour, so its moves are counted in a game between stand-ins, and each
bot is timed on a few moves of its own.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from statistics import fmean
from time import perf_counter

import trio

from arena.model.equipment import Equipment
from arena.model.referee import Move, Referee
from arena.model.scenarios import Trial
from arena.model.state import State
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.program import Program
from arena.run.schedule import batches
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn
from arena.run.tournament import CheckedRun
from arena.run.trial import play_trial
from arena.store.packing import pack
from arena.store.plan import Plan, Table

_TRIAL_SECONDS, _TRIAL_MOVES = 0.3, 3  # each bot is timed for at least both
_LONGEST_MODEL = 10  # a longer game is scaled up from this
_REFEREE_SECONDS = 2e-5  # for a request
_ROW_BYTES, _EMPTY_BYTES = 30, 130_000  # what SQLite adds to a game, and to a run


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float  # on one job
    bytes: int


@dataclass(frozen=True, slots=True)
class _Pace:
    start: float
    move: float


class _Enough(Exception):
    pass


class _TimedSeats(BotSeats):
    async def ask(self, referee: Referee[Move], seats: Sequence[int]) -> list[Move]:
        times = self._bots[0].think_times
        if len(times) >= _TRIAL_MOVES and sum(times) >= _TRIAL_SECONDS:
            raise _Enough
        return await super().ask(referee, seats)


def estimate(run: CheckedRun) -> tuple[list[Cost], int]:
    """For each table, and the bytes that a run takes besides."""
    equipment = run.roster.equipment
    costs = trio.run(_costs, run.plan, [run.prepared.programs[name] for name in run.plan.names], equipment)
    return costs, _EMPTY_BYTES + len(zlib.compress(equipment.text))


async def _costs(plan: Plan, programs: Sequence[Program], equipment: Equipment) -> list[Cost]:
    by_digest: dict[str, _Pace] = {}
    for bot, program in zip(plan.bots, programs, strict=True):
        if bot.digest not in by_digest:
            by_digest[bot.digest] = await _pace(program, _shortened(plan.tables[0])[0], equipment)
    paces = [by_digest[bot.digest] for bot in plan.bots]
    return [await _cost(plan, table, paces, equipment) for table in plan.tables]


async def _pace(program: Program, trial: Trial, equipment: Equipment) -> _Pace:
    bot, began = Bot.of(program), perf_counter()
    async with lifecycle.attending([bot]):
        await lifecycle.start([bot])
        start = perf_counter() - began
        with suppress(_Enough):
            await play_trial(program.game, equipment, bot, trial, 0, _TimedSeats)
    return _Pace(start, fmean(bot.think_times or [0]))


async def _cost(plan: Plan, table: Table, paces: Sequence[_Pace], equipment: Equipment) -> Cost:
    game, dice, asked = table.game, Random(0), []

    def reply(state: State, seat: int) -> str:
        asked.append(seat)
        return state.casual_move(seat, dice)

    (trial, scale), seat = _shortened(table), StandIn("", reply)
    async with lifecycle.attending([seat]):
        packed = pack(game, 0, 0, range(table.players), await play_trial(game, equipment, seat, trial, 0))
    requests = table.games * table.players * len(asked) * scale
    # Each batch starts its bots afresh.
    some = list(islice(batches(replace(plan, tables=(_begun(table),))), 10))
    starts = sum(
        paces[bot].start for batch in some for bot in {bot for f in batch.fixtures for bot in f.seats}
    )
    seconds = requests * (fmean(pace.move for pace in paces) + _REFEREE_SECONDS)
    seconds += starts * table.games / sum(len(batch.fixtures) for batch in some)
    return Cost(seconds, round(table.games * (len(packed.moves) * scale + len(packed.summary) + _ROW_BYTES)))


def _begun(table: Table) -> Table:
    """With some entrants and a first stage, where the real ones wait for results."""
    if not (draw := table.draw):
        return table
    pairs = tuple((2 * match, 2 * match + 1) for match in range(draw.matches_before(1)))
    seeds = tuple(range(draw.entrants))
    return replace(table, draw=replace(draw, seeds=seeds, pairs=(pairs,) if draw.stages else ()))


def _shortened(table: Table) -> tuple[Trial, float]:
    """A game at the table, and how many times longer a real one is."""
    points = table.game.scoring.points
    length = points.divisor(table.settings)
    shorter = {points.per: min(length, _LONGEST_MODEL)} if points.per else {}
    return Trial({**table.settings, **shorter}, 0), max(1, length / _LONGEST_MODEL)
