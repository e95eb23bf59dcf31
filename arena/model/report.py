"""What a game adds to the HTML report. It is handed records, and its answers go into the page as JSON.

A part's folder holds `rules.html`, the rules in a few lines, and its `scripts` and `styles`.
arena/report/html/scripts/part.js says what those scripts supply.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from arena.model.record import Fault
from arena.model.settings import Settings

R = TypeVar("R")
R_contra = TypeVar("R_contra", contravariant=True)
Fields = dict[str, Any]


class Survey(Protocol[R_contra]):
    """Gathers the figures that need whole games. Tables are known by their place in the plan."""

    def add(self, table: int, record: R_contra) -> None: ...

    def of_bot(self, name: str, detail: Callable[[Fault], str]) -> Fields:
        """`detail` gives as much of a fault's as this reader may see."""

    def of_table(self, table: int) -> Fields: ...

    def linked_games(self, name: str | None) -> Sequence[int]:
        """The games that a bot's page links to, or with None the part's own tabs. The most telling first."""


class ReportPart(ABC, Generic[R]):
    folder: Path
    scripts: Sequence[str]  # in order: they share one scope with the report's own
    styles: Sequence[str]
    tabs: Mapping[str, str]  # its own views: the name in an address, and the label
    landmark: str  # what the viewer can skip to, as in "next round"
    surveyed: str  # what its survey finds, to begin a sentence
    rules: Mapping[str, Any]  # constants for its scripts and its `rules.html`

    def rules_in_play(self, equipment: Any, /) -> Mapping[str, Any]:
        """In place of `rules`, for a game whose equipment can change them."""
        return self.rules

    def survey(self, equipment: Any) -> Survey[R] | None:
        return None

    def survey_work(self, settings: Settings) -> int:
        """Roughly the cost of surveying one game, in microseconds. It sizes a sample."""
        return 0

    @abstractmethod
    def replay(self, record: R, equipment: Any) -> Fields:
        """What its viewer needs of a game, beyond the seats, totals and faults. A report holds hundreds."""

    def verdicts(self, record: R, equipment: Any) -> Sequence[Any] | None:
        """The engine's view of each move."""
        return None


class Scored(Protocol):
    @property
    def word(self) -> str: ...

    @property
    def points(self) -> int: ...


S = TypeVar("S", bound=Scored)


def keep_best(best: list[S], new: S, room: int) -> None:
    """Keep the few with the most points, each word once, and the earlier among equals."""
    if len(best) == room and new.points <= best[-1].points:
        return
    first_of_each: dict[str, S] = {}
    for each in sorted([*best, new], key=lambda each: -each.points):
        first_of_each.setdefault(each.word.upper(), each)
    best[:] = list(first_of_each.values())[:room]
