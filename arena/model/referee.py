"""How a state is put to its players. The arena handles their processes, clocks, restarts and faults."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from arena.model.record import Moment
from arena.model.state import State

Move = TypeVar("Move")


@dataclass(frozen=True, slots=True)
class Request:
    """A line that needs a reply."""

    verb: str
    answer: str  # its form, as in "<amount>"
    clock: str = "move_time"  # the roster key of its time limit. A key of the game's own defaults to this one
    preface: str | None = None  # the verb of a line that comes just before it


class Illegal(NamedTuple):
    detail: str  # told to the bot, and stored
    advice: str = ""  # what `arena check` suggests


class Listeners(Protocol):
    seeds: Sequence[int]  # by seat, for the bots' own dice

    def tell(self, seat: int, lines: str) -> None:
        """A notice for this seat alone. Each line ends in a newline."""

    def announce(self, lines: str) -> None:
        """A notice for every seat. Record a move before announcing it: spectators are shown it now."""


class Referee(ABC, Generic[Move]):
    """Speaks for one state, and is the only place that decides what a seat hears.

    It is made as `Referee(state, record, listeners)`, and then tells each seat that the game begins.
    """

    state: State
    verb: str  # of the request that is due
    prefaces: Mapping[int, str] | None = None  # by seat, the line that comes just before that request

    @abstractmethod
    def __init__(self, state: Any, record: Any, listeners: Listeners) -> None: ...

    @abstractmethod
    def moment(self) -> Moment: ...

    @abstractmethod
    def request_texts(self, seats: Sequence[int]) -> list[str]:
        """For each seat, all that follows `<ms>`: from the space to the newline."""

    @abstractmethod
    def judge(self, seat: int, fields: list[bytes]) -> tuple[Move, Illegal | None]:
        """The move that counts, from the reply's fields after its id. There may be none, or too many."""

    @abstractmethod
    def make(self, moves: list[Move]) -> None:
        """Apply the judged moves of the seats that are to move, record them, and tell the news."""

    def default(self, seat: int) -> Move:
        """For a seat that gives no reply."""
        return self.judge(seat, [])[0]

    def after_illegal(self, seat: int) -> list[Move]:
        """All that an illegal reply can count as."""
        return [self.default(seat)]

    def judge_quickly(self, answers: list[object]) -> list[Move] | None:
        """A short cut: the moves, if each answer is the bytes of a plainly legal one. Otherwise None."""
        return None
