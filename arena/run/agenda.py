"""What a runner works from: the batches that are left, and a place for what they yield."""

from collections.abc import Iterable
from typing import Protocol

from arena.run.schedule import Batch
from arena.store.update import Update


class Agenda(Protocol):
    def next_batch(self) -> Batch | None:
        """None when there is nothing to hand out just now. The run ends once nothing is in play either."""

    def record(self, updates: Iterable[Update]) -> None: ...

    def play_again(self, batch: Batch) -> None:
        """Its worker was lost: hand out its unrecorded games again."""

    def tick(self) -> None:
        """Called a few times a second. An exception from any of these methods ends the run cleanly."""
