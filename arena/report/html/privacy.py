"""Keeps the organiser's machine, and one team's troubles, out of a file that is meant to be passed on."""

import re
from collections.abc import Container
from dataclasses import dataclass

from arena.model.record import Fault
from arena.text import printable, shorten

MAX_DETAIL = 300
# From the start of a path through the last word that has a slash, since a path may hold spaces.
_PATH = re.compile(r"(?<![\w<>/.])(?:~|\.{1,2}|file://)?/[^\s/](?:.*/)?[^\s'\"),:]*")


def publishable(text: str) -> str:
    return shorten(_PATH.sub("[path]", printable(text)), MAX_DETAIL)


@dataclass(frozen=True, slots=True)
class Audience:
    """Who a page is for. A fault's detail may quote a bot's output, which is its team's alone."""

    privy_to: Container[str | None]

    def detail(self, name: str, fault: Fault) -> str:
        return publishable(fault.detail) if name in self.privy_to else ""
