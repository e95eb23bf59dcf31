"""What a run is: its game, seed, bots and tables, as stored with the results."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from arena.game import Game
from arena.model.draw import Draw
from arena.model.figures import RankBy, Scoring
from arena.model.luck import Deal
from arena.model.record import Record
from arena.model.settings import Settings
from arena.store.described_game import game_from_json, game_to_json

_SCHEDULE = ("games", "duplicate", "weight", "drawn", "first_game")


@dataclass(frozen=True, slots=True)
class Table:
    """One tournament at one value of the game's variant: one table of standings.

    Its games are indexed from 0, deal by deal, with a deal's rotations next to each other.
    """

    game: Game
    tournament: str
    settings: Settings
    games: int  # already rounded up to whole deals
    duplicate: bool = False
    weight: float = 1
    drawn: bool = False  # whether each game seats only some of the bots
    first_game: int = 0  # the run-wide number of its game 0
    draw: Draw | None = None  # None in a league of all the bots
    late: tuple[int, ...] = ()  # its last deals: how many for each of the plan's last bots, which came late

    @property
    def players(self) -> int:
        return int(self.settings["players"])

    @property
    def variant(self) -> int | None:
        return self.game.variant_of(self.settings)

    @property
    def rotations(self) -> int:
        return self.players if self.duplicate else 1

    @property
    def deals(self) -> int:
        return self.games // self.rotations

    @property
    def title(self) -> str:
        if setting := self.game.variant:
            return f"{self.tournament}, {setting.describe(self.settings[setting.name])}"
        return self.tournament

    @property
    def late_games(self) -> int:
        return sum(self.late) * self.rotations

    @property
    def staged(self) -> bool:
        return bool(self.draw and self.draw.stages)

    @property
    def play_off(self) -> bool:
        return bool(self.draw and self.draw.source)

    @property
    def scheduled(self) -> int:
        """How many of its games have their players by now. They are its first."""
        if not self.draw or self.draw.complete:
            return self.games
        return self.draw.games_before(len(self.draw.pairs))

    def field(self, bots: int) -> Sequence[int]:
        """Those of so many bots that are in it, as far as is known."""
        return self.draw.seeds if self.draw else range(bots)

    def games_a_bot(self, bots: int) -> float:
        """On average, for those that are in it."""
        return self.games * self.players / (self.draw.entrants if self.draw else bots)

    def deal(self, seed: int, position: int) -> Deal:
        return Deal(seed, self.tournament, self.variant, position // self.rotations)

    def new_record(self, position: int, names: list[str]) -> Record:
        number, deal = self.first_game + position, position // self.rotations
        record = self.game.new_record(self.tournament, self.settings, number, deal, names)
        record.stage = self.draw.stage_of(position) if self.draw else None
        return record

    def to_json(self) -> dict[str, Any]:
        stored = {"tournament": self.tournament, **self.settings} | {k: getattr(self, k) for k in _SCHEDULE}
        # No setting's name can have a space.
        optional = {"its draw": self.draw and asdict(self.draw), "late deals": self.late}
        return stored | {key: value for key, value in optional.items() if value}

    @classmethod
    def from_json(cls, game: Game, stored: dict[str, Any]) -> "Table":
        settings = game.table_settings(stored["players"], stored)
        schedule = {key: stored[key] for key in _SCHEDULE}
        draw = Draw.from_json(stored["its draw"]) if "its draw" in stored else None
        late = tuple(stored.get("late deals", ()))
        return cls(game, stored["tournament"], settings, **schedule, draw=draw, late=late)


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    digest: str  # of its files, commands and settings
    ranked: bool
    limits: dict[str, Any]  # by their keys in a roster
    source: dict[str, Any]  # the roster's entry as resolved; it may hold the organiser's paths


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    bots: tuple[Entrant, ...]
    tables: tuple[Table, ...]
    equipment: dict[str, Any]  # its label
    version: str  # of the arena that began the run
    rank_by: RankBy = "wins"

    def __post_init__(self) -> None:
        for table in self.tables:
            if table.draw:
                table.draw.check(len(self.bots))

    @property
    def game(self) -> Game:
        return self.tables[0].game

    @property
    def scoring(self) -> Scoring:
        return self.game.scoring_with(self.equipment)

    @property
    def games(self) -> int:
        return sum(table.games for table in self.tables)

    @property
    def scheduled(self) -> int:
        return sum(table.scheduled for table in self.tables)

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    def locate(self, game: int) -> tuple[int, int]:
        """The table's number and the index within it, for a run-wide game number."""
        number = max(0, bisect_right([table.first_game for table in self.tables], game) - 1)
        return number, game - self.tables[number].first_game

    def to_json(self) -> dict[str, Any]:
        return {
            "game": game_to_json(self.game),
            "seed": str(self.seed),  # as text, it survives readers whose numbers are floats
            "bots": list(map(asdict, self.bots)),
            "tables": [table.to_json() for table in self.tables],
            "equipment": self.equipment,
            "version": self.version,
            "rank_by": self.rank_by,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Plan":
        game = game_from_json(stored["game"])
        return cls(
            seed=int(stored["seed"]),
            bots=tuple(Entrant(**bot) for bot in stored["bots"]),
            tables=tuple(Table.from_json(game, table) for table in stored["tables"]),
            equipment=stored["equipment"],
            version=stored["version"],
            rank_by=stored["rank_by"],
        )
