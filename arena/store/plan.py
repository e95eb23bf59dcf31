"""What a run is: its seed, bots and tables, as stored with the results."""

from bisect import bisect_right
from dataclasses import asdict, dataclass
from typing import Any

from arena.games.auction.rules import Rules


@dataclass(frozen=True, slots=True)
class Table:
    """One tournament at one value of `hidden`: one table of standings.

    Its games are indexed from 0, deal by deal, with a deal's rotations next to each other.
    """

    tournament: str
    players: int
    hidden: int
    rounds: int
    games: int  # already rounded up to whole deals
    duplicate: bool
    weight: float
    drawn: bool  # whether each game seats only some of the bots
    first_game: int  # the run-wide number of its game 0

    @property
    def rules(self) -> Rules:
        return Rules(self.players, self.hidden, self.rounds)

    @property
    def rotations(self) -> int:
        return self.players if self.duplicate else 1

    @property
    def deals(self) -> int:
        return self.games // self.rotations

    @property
    def title(self) -> str:
        return f"{self.tournament}, hidden {self.hidden}"


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    digest: str  # of its files, commands and settings
    ranked: bool
    limits: dict[str, Any]  # the fields of `arena.packaging.spec.Limits`
    source: dict[str, Any]  # the roster's entry as resolved; it may hold the organiser's paths


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    bots: tuple[Entrant, ...]
    tables: tuple[Table, ...]
    wordlist: str  # a shipped list's name, or a file's name without its folder
    wordlist_digest: str
    version: str  # of the arena that began the run

    @property
    def games(self) -> int:
        return sum(table.games for table in self.tables)

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    def locate(self, game: int) -> tuple[int, int]:
        """The table's number and the index within it, for a run-wide game number."""
        number = max(0, bisect_right([table.first_game for table in self.tables], game) - 1)
        return number, game - self.tables[number].first_game

    def to_json(self) -> dict[str, Any]:
        # As text, the seed survives readers whose numbers are floats.
        return asdict(self) | {"seed": str(self.seed)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Plan":
        return cls(
            seed=int(stored["seed"]),
            bots=tuple(Entrant(**bot) for bot in stored["bots"]),
            tables=tuple(Table(**table) for table in stored["tables"]),
            wordlist=stored["wordlist"],
            wordlist_digest=stored["wordlist_digest"],
            version=stored["version"],
        )
