"""A game as text, told the same way while it is played and afterwards."""

from collections.abc import Iterator
from typing import Protocol


class Commentary(Protocol):
    """Made for one record, which may still be growing."""

    def opening(self, title: str) -> str: ...

    def news(self) -> Iterator[str]:
        """The moves, faults and sit-outs that have been recorded since the last call."""

    def result(self) -> str: ...
