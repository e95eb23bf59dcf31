"""The bots that come with a game."""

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
    """Its module has `create(**settings)`, which returns a player that has `run()`.

    It may also have `prepare(equipment, **settings)`, which the arena calls before any clock starts, to build
    what the bot needs in the cache. That returns the paths which the sandbox must let the bot read.
    """

    module: str
    summary: str
    options: Mapping[str, Option] = field(default_factory=dict)
    revision: int = 1  # raise it when the bot plays differently, so that no stored run goes on with it


@dataclass(frozen=True, slots=True)
class Starters:
    """What `arena new` and `arena init` copy. Paths are from the top of the repository."""

    folder: str  # it holds a folder for each language, with a bot.yml
    files: Mapping[str, tuple[str, ...]]  # by language; the one that holds the strategy comes first
    strategy: str  # names the functions to change
    rival: str  # a built-in to play first
    roster: str  # in `folder` or above it; the starters that its `path`s name are copied with it
    library: str  # a file in arena/players that a lone script may import by its name
    protocol: str = "protocol.md"  # the page from which a bot can be written
