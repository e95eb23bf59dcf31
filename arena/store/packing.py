"""A game as a row of the store: a summary for the standings, the game's own bytes, and any incidents."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from arena.game import Game
from arena.model.numbers import pack_numbers, unpack_numbers
from arena.model.record import FAULT_KINDS, Fault, Record, SitOut
from arena.store.plan import Table


class PackedGame(NamedTuple):
    table: int  # its place in `Plan.tables`
    position: int  # the game's index within the table
    summary: bytes  # the `summary_fields` for each seat
    moves: bytes
    incidents: bytes | None  # faults and sit-outs, if there were any


def summary_fields(game: Game) -> tuple[str, ...]:
    """What the standings need of one seat in one game. `bot` is its place in `Plan.bots`."""
    return ("bot", *(count.name for count in game.scoring.counts), *FAULT_KINDS, "sat_out")


def summary_floors(game: Game) -> list[int]:
    """What a stored 0 stands for in each field."""
    floors = {count.name: count.lowest for count in game.scoring.counts}
    return [floors.get(field, 0) for field in summary_fields(game)]


def pack(game: Game, table: int, position: int, bots: Sequence[int], record: Record) -> PackedGame:
    incidents = None
    if record.faults or record.sat_out:
        faults = [(seat, *moment, kind, detail) for seat, moment, kind, detail in record.faults]
        sat_out = [(seat, *moment) for seat, moment in record.sat_out]
        incidents = zlib.compress(json.dumps([faults, sat_out]).encode())
    return PackedGame(table, position, summarise(game, bots, record), record.packed(), incidents)


def summarise(game: Game, bots: Sequence[int], record: Record) -> bytes:
    summary: list[int] = []
    for seat, (bot, outcome) in enumerate(zip(bots, record.outcomes(), strict=True)):
        kinds = [fault.kind for fault in record.faults if fault.seat == seat]
        summary.append(bot)
        summary += [value - count.lowest for value, count in zip(outcome, game.scoring.counts, strict=True)]
        summary += map(kinds.count, FAULT_KINDS)
        summary.append(any(sit_out.seat == seat for sit_out in record.sat_out))
    return pack_numbers(summary)


def seated_bots(packed: PackedGame, table: Table) -> list[int]:
    numbers = unpack_numbers(packed.summary)
    return numbers[:: len(numbers) // table.players]


def unpack(packed: PackedGame, table: Table, names: Sequence[str], *, moves: bool = True) -> Record:
    """Without its `moves`, a record takes far less time."""
    record = table.new_record(packed.position, [names[bot] for bot in seated_bots(packed, table)])
    if moves:
        record.unpack(packed.moves)
    if packed.incidents:
        faults, sat_out = json.loads(zlib.decompress(packed.incidents))
        record.faults = [Fault(seat, tuple(moment), kind, detail) for seat, *moment, kind, detail in faults]
        record.sat_out = [SitOut(seat, tuple(moment)) for seat, *moment in sat_out]
    return record
