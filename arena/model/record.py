"""What happened in one game. Lists of players are by seat."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Literal, NamedTuple

from arena.model.settings import Settings

FaultKind = Literal["illegal", "timeout", "crash"]
FAULT_KINDS: tuple[FaultKind, ...] = ("illegal", "timeout", "crash")

# A point in a game at which seats are asked: one value for each of `Record.moment_names`.
Moment = tuple[int | None, ...]


def in_order(moment: Moment) -> list[float]:
    """A key that sorts moments by time. None comes after every number."""
    return [inf if value is None else value for value in moment]


class Fault(NamedTuple):
    seat: int
    moment: Moment
    kind: FaultKind
    detail: str


class SitOut(NamedTuple):
    """From this move to the end of the game, the seat was not asked and made default moves."""

    seat: int
    moment: Moment


@dataclass(slots=True)
class Record(ABC):
    """The arena fills in these fields. A game's own record adds its moves, in fields that start empty."""

    moment_names: ClassVar[tuple[str, ...]]

    tournament: str
    settings: Settings
    game: int
    deal: int
    seats: list[str]
    faults: list[Fault] = field(default_factory=list, kw_only=True)
    sat_out: list[SitOut] = field(default_factory=list, kw_only=True)
    # The moments of its random opening, in a game that is being played.
    opened: list[Moment] = field(default_factory=list, kw_only=True, compare=False)
    stage: int | None = field(default=None, kw_only=True, compare=False)  # from 1, in a Swiss or a knockout

    @abstractmethod
    def reply(self, seat: int, moment: Moment) -> str:
        """A legal answer that gives the move which counted for the seat at that moment."""

    @abstractmethod
    def outcomes(self) -> Sequence[Sequence[int]]:
        """For each seat, a value for each of `Game.counts`. The first is its total, and the highest wins."""

    @abstractmethod
    def packed(self) -> bytes:
        """The moves, as they are stored. Once released, what it wrote must always be readable."""

    @abstractmethod
    def unpack(self, packed: bytes) -> None:
        """Fill in the moves. Damaged bytes may raise ValueError, LookupError, TypeError or zlib.error."""

    @abstractmethod
    def exported(self) -> dict[str, Any]:
        """One line of `arena export`."""

    @classmethod
    def describe(cls, moment: Moment) -> str:
        return ", ".join(f"{name} {value}" for name, value in zip(cls.moment_names, moment, strict=True))

    def exported_incidents(self) -> dict[str, Any]:
        """The keys that end every game's export."""

        def place(incident: Fault | SitOut) -> dict[str, Any]:
            return {"seat": incident.seat, **dict(zip(self.moment_names, incident.moment, strict=True))}

        return {
            **({"stage": self.stage} if self.stage else {}),
            "faults": [place(fault) | {"kind": fault.kind, "detail": fault.detail} for fault in self.faults],
            "sat_out": list(map(place, self.sat_out)),
        }
