"""The built-in bots by name. Importing this loads none of them.

A built-in's module has `create(**settings)`, which returns its `Player`. It may also have
`prepare(lexicon, **settings)`, which the arena calls before any clock starts, to build what the bot
needs in the cache. That returns the paths which the sandbox must let the bot read.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Option:
    """One key under a built-in's `settings` in the roster."""

    kind: type[int] | type[float] | type[bool]
    help: str
    minimum: float | None = None
    maximum: float | None = None


@dataclass(frozen=True, slots=True)
class Builtin:
    module: str
    summary: str
    options: Mapping[str, Option] = field(default_factory=dict)


BUILTINS = {
    "random": Builtin("arena.games.auction.bots.random_bidder", "bids 0 to 10 at random"),
    "face-value": Builtin("arena.games.auction.bots.face_value", "bids each letter's Scrabble value"),
    "hunter": Builtin(
        "arena.games.auction.bots.hunter", "bids by how a letter changes its chances of a seven"
    ),
    "kibitzer": Builtin(
        "arena.games.auction.bots.kibitzer",
        "bids what a letter adds to its equity, from a table of every rack",
        {"price": Option(float, "a fixed level of prices, instead of one learnt from the bids", 0.5, 45)},
    ),
    "simulator": Builtin(
        "arena.games.auction.bots.simulator",
        "tries each bid against many guesses at what it cannot see",
        {
            "iterations": Option(int, "guesses for each bid: 200, or with `clock` the most", 1, 50_000),
            "plies": Option(int, "auctions that it looks ahead, with the present one", 1, 98),
            "clock": Option(bool, "use the time of each move and the time bank; games then vary"),
        },
    ),
}
