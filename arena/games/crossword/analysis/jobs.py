"""Runs the engine's long work on threads, and hands the page its latest figures."""

import threading
from collections.abc import Callable, Iterator
from typing import Any

from arena.errors import ArenaError

_WAIT = 10  # seconds that a page waits for news, before it asks again
Work = Callable[[threading.Event], Iterator[Any]]  # the event tells it to stop


class Job:
    def __init__(self, work: Work) -> None:
        self.stopped, self._changed = threading.Event(), threading.Condition()
        self._news: dict[str, Any] = {"version": 0, "found": None, "done": False, "problem": None}
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def news(self, seen: object) -> dict[str, Any]:
        with self._changed:
            self._changed.wait_for(lambda: self._news["version"] != seen or self._news["done"], _WAIT)
            return self._news

    def _run(self, work: Work) -> None:
        problem: str | None = "The engine failed. The terminal tells more."
        try:
            for found in work(self.stopped):
                self._publish(found=found)
                if self.stopped.is_set():
                    break
            problem = None
        except ArenaError as error:
            problem = str(error)
        finally:
            self._publish(done=True, problem=problem)

    def _publish(self, **fields: Any) -> None:
        with self._changed:
            self._news = self._news | fields | {"version": self._news["version"] + 1}
            self._changed.notify_all()
