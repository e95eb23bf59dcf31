"""A process that does one kind of task for ever, and outlasts the machine's troubles."""

import logging
import time
from abc import ABC, abstractmethod
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from arena.errors import ArenaError, GameFault, first_error
from arena.site.models import Duty
from arena.text import printable

POLL = 0.5
LONGEST_WAIT = 15  # after failures in a row
MACHINE_ERRORS = (ArenaError, OSError, DatabaseError)

_log = logging.getLogger(__name__)


class Worker(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self._problem = ""
        self._reported: tuple[str, str] | None = None

    @abstractmethod
    def step(self) -> bool:
        """Do one task, if there is one. A task that raises has stored nothing, and is tried again."""

    def run(self) -> None:
        wait, lasting = POLL, ""
        while True:
            try:
                worked = self.step()
                self._problem, wait = lasting, POLL
                if not worked:
                    self.report("")
                    time.sleep(POLL)
            except Exception as raised:
                error = first_error(raised)
                problem = printable(str(error).strip(), keep_lines=True)
                if problem != self._problem:
                    _log.error("%s: %s", self.name, problem, exc_info=not isinstance(error, MACHINE_ERRORS))
                self._problem, wait = problem, min(2 * wait, LONGEST_WAIT)
                if isinstance(error, GameFault):  # it does not pass by itself
                    lasting = problem
                connection.close()
                with suppress(DatabaseError):
                    self.report("")
                time.sleep(wait)

    def report(self, doing: str) -> None:
        if self._reported != (doing, self._problem):
            Duty(self.name, doing, self._problem, timezone.now()).save()
            self._reported = doing, self._problem
