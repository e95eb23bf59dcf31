"""A roster with every default filled in and every value checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from arena.packaging.spec import BotSpec
from arena.words.lexicon import Lexicon

DEFAULT_BUILD_TIME = 300.0


@dataclass(frozen=True, slots=True)
class Tournament:
    name: str = "all-in"
    players: int | None = None  # None seats every bot
    hidden: tuple[int, ...] = (3,)
    rounds: int = 10
    games: int = 100
    duplicate: bool = True
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Roster:
    bots: tuple[BotSpec, ...]  # copies expanded, names unique, each with its own limits
    lexicon: Lexicon
    tournaments: tuple[Tournament, ...] = (Tournament(),)
    seed: int | None = None
    sandbox: Literal["auto", "required", "off"] = "auto"
    build_time: float = DEFAULT_BUILD_TIME
    build_network: bool = False
    path: Path | None = None  # absolute; None for a roster that a command made up
    notes: tuple[str, ...] = ()  # for the user, before play: entries skipped in the word list, and the like
