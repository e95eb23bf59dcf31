"""A roster with every default filled in and every value checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, Literal

from arena.config.site import SiteKeys
from arena.game import Game
from arena.model.draw import Pairing
from arena.model.equipment import Equipment
from arena.model.figures import RankBy
from arena.model.settings import Settings
from arena.packaging.spec import BotSpec

DEFAULT_BUILD_TIME = 300.0


@dataclass(frozen=True, slots=True)
class Entrants:
    source: str  # an earlier tournament
    top: int


@dataclass(frozen=True, slots=True)
class Tournament:
    name: str = "all-in"
    players: int | None = None  # None seats every bot
    # The game's settings that the roster gives. Only its variant can have several values.
    settings: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    games: int = 100
    duplicate: bool = True
    weight: float = 1.0
    pairing: Pairing = "league"
    stages: int | None = None  # of a Swiss; by default as many as a knockout would have
    entrants: Entrants | None = None

    def tables(self, game: Game, bots: int) -> list[Settings]:
        choices = (dict(zip(self.settings, each, strict=True)) for each in product(*self.settings.values()))
        return [game.table_settings(self.players or bots, chosen) for chosen in choices]


@dataclass(frozen=True, slots=True)
class Roster:
    game: Game
    bots: tuple[BotSpec, ...]  # copies expanded, names unique, each with its own limits
    equipment: Equipment
    tournaments: tuple[Tournament, ...] = ()  # none in a roster that a command made up
    seed: int | None = None
    rank_by: RankBy = "wins"
    sandbox: Literal["auto", "required", "off"] = "auto"
    build_time: float = DEFAULT_BUILD_TIME
    build_network: bool = False
    site: SiteKeys = field(default_factory=SiteKeys)
    path: Path | None = None  # absolute; None for a roster that a command made up
    private: tuple[Path, ...] = ()  # absolute; hidden from every bot, as the roster and its folder are
    notes: tuple[str, ...] = ()  # for the user, before play: entries skipped in a file, and the like
