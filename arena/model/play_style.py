"""What `arena audit` needs to know of how a game is played."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from arena.model.record import Moment


class Decision(NamedTuple):
    """A move that its bot was free to choose."""

    seat: int
    moment: Moment
    situation: Hashable  # the least that a thoughtful bot goes by
    exact_situation: Hashable  # all that its request held
    outline: Hashable | None  # a bot whose moves follow from this alone is merely simple
    subject: Hashable  # the same move on the same subject is evidence only once
    move: Hashable


class Habit(NamedTuple):
    """A mean over a game that depends on the bot's own choices, more than on its rivals'."""

    name: str
    least: float  # a smaller change means nothing
    easing: Literal[-1, 1]  # the way in which it changes when the bot tries less hard


class PlayStyle(Protocol):
    @property
    def habits(self) -> Sequence[Habit]: ...

    def decisions(self, record: Any) -> Iterable[Decision]: ...

    def is_obvious(self, record: Any, decision: Decision, equipment: Any) -> bool:
        """Whether the starter would make this move, or anyone who takes the rules at face value."""

    def measure(self, record: Any, seat: int, equipment: Any) -> Sequence[float | None]:
        """A value for each of the `habits`, or None where this game does not show it."""
