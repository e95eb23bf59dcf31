"""How a game talks to its players. The arena handles their processes, clocks, restarts and faults."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from arena.model.record import Moment

Move = TypeVar("Move")


@dataclass(frozen=True, slots=True)
class Request:
    """A line that needs a reply."""

    verb: str
    answer: str  # its form, as in "<amount>"
    clock: str = "move_time"  # the roster key of its time limit. A key of the game's own defaults to this one


class Illegal(NamedTuple):
    detail: str  # told to the bot, and stored
    advice: str = ""  # what `arena check` suggests


class Question(ABC, Generic[Move]):
    """One kind of request in a game that is being played. It reads that game's state whenever it is put."""

    verb: str
    default: Move  # for a seat that gives no reply

    @abstractmethod
    def moment(self) -> Moment: ...

    @abstractmethod
    def request_text(self, seats: Sequence[int]) -> list[str]:
        """For each seat, all that follows `<ms>`: from the space to the newline."""

    @abstractmethod
    def judge(self, seat: int, fields: list[bytes]) -> tuple[Move, Illegal | None]:
        """The move that counts, from the reply's fields after its id. There may be none, or too many."""

    def judge_quickly(self, answers: list[object]) -> list[Move] | None:
        """A short cut: the moves, if each answer is the bytes of a plainly legal one. Otherwise None."""
        return None


class Seats(Protocol):
    seeds: Sequence[int]  # by seat, for the bots' own dice

    def tell(self, seat: int, lines: str) -> None:
        """A notice for this seat alone. Each line ends in a newline."""

    def announce(self, lines: str) -> None:
        """A notice for every seat. Record a move before announcing it: spectators are shown it now."""

    async def ask(self, question: Question[Move], seats: Sequence[int]) -> list[Move]:
        """Ask these seats at once, and return the move that counts for each. Faults are recorded and told."""
