"""Keeps the organiser's machine out of a file that is meant to be passed on."""

import re

from arena.text import printable, shorten

MAX_DETAIL = 300
# From the start of a path through the last word that has a slash, since a path may hold spaces.
_PATH = re.compile(r"(?<![\w<>/.])(?:~|\.{1,2}|file://)?/[^\s/](?:.*/)?[^\s'\"),:]*")


def publishable(text: str) -> str:
    return shorten(_PATH.sub("[path]", printable(text)), MAX_DETAIL)
