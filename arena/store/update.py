"""What a running batch hands to the store, a few times a second. Bots are places in `Plan.bots`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from arena.store.packing import PackedGame
from arena.store.think_times import ThinkTimes


class Excerpt(NamedTuple):
    """A bot's output around one fault."""

    bot: int
    table: int
    position: int
    fault: int  # its place in the game's `faults`
    before: bytes
    after: bytes


@dataclass(slots=True)
class Update:
    sandbox: str
    games: list[PackedGame] = field(default_factory=list)
    think_times: dict[int, ThinkTimes] = field(default_factory=dict)
    excerpts: list[Excerpt] = field(default_factory=list)
    logs: dict[int, bytes] = field(default_factory=dict)
