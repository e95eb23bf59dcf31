"""Who is in a table that is not simply a league of all bots, and who meets whom. Bots are places in the plan.

Its shape is known before play, so every game has its number from the start. The seeds and the pairs follow
from results, and are stored as they become known.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

Pairing = Literal["league", "swiss", "knockout"]
PAIRINGS: tuple[Pairing, ...] = ("league", "swiss", "knockout")
Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Draw:
    pairing: Pairing
    entrants: int
    source: str | None = None  # the tournament whose best are the entrants
    stages: int = 0  # a league has none, and no matches
    match_games: int = 0
    seeds: tuple[int, ...] = ()  # the entrants, the first seed first
    pairs: tuple[tuple[Pair, ...], ...] = ()  # by stage

    def matches_before(self, stage: int) -> int:
        """Stages count from 0 here, and from 1 wherever people see them."""
        if self.pairing == "knockout" and stage:
            return self.entrants - (1 << (self.stages - stage))
        return stage * (self.entrants // 2)

    def games_before(self, stage: int) -> int:
        return self.matches_before(stage) * self.match_games

    def stage_of(self, position: int) -> int | None:
        """From 1."""
        stages = range(1, self.stages + 1)
        return next((stage for stage in stages if position < self.games_before(stage)), None)

    @property
    def complete(self) -> bool:
        return bool(self.seeds) and len(self.pairs) == self.stages

    def check(self, bots: int) -> None:
        field = set(self.seeds)
        if field and (len(field) != self.entrants or not field <= set(range(bots))):
            raise ValueError("the seeds of a table are not bots of its roster")
        for stage, pairs in enumerate(self.pairs):
            paired = {bot for pair in pairs for bot in pair}
            matches = self.matches_before(stage + 1) - self.matches_before(stage)
            if not (paired <= field and len(paired) == 2 * len(pairs) == 2 * matches):
                raise ValueError(f"stage {stage + 1} of a table does not pair its entrants")

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Draw":
        pairs = tuple(tuple((one, other) for one, other in stage) for stage in stored["pairs"])
        return replace(cls(**stored), seeds=tuple(stored["seeds"]), pairs=pairs)


def halvings(entrants: int) -> int:
    """The stages of a knockout."""
    return (entrants - 1).bit_length()


def most_stages(entrants: int) -> int:
    """Of a Swiss: by then all could have met."""
    return entrants - 1 + entrants % 2
