"""A word list's file while it is being read."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from arena.errors import ArenaError
from arena.games.words.rules import Layout
from arena.reading.files import shown
from arena.reading.suggest import quoted

MAX_ENTRIES = 5_000_000


@dataclass(slots=True)
class Listing:
    path: Path
    text: str  # with \n at the ends of its lines
    layout: Layout
    longest: int  # of the words that can be played
    remarks: list[str] = field(default_factory=list)  # for the user, on what was passed over

    def check_count(self, count: int) -> None:
        if count > MAX_ENTRIES:
            raise ArenaError(
                f"{shown(self.path)} has more than the limit of {MAX_ENTRIES:,} lines or entries"
            )

    def ask(self, sample: str, setting: str, readings: dict[str, str]) -> NoReturn:
        """Refuses the file at this piece. `readings` says what each value of the setting would give."""
        # A cell of several lines is found by its start.
        start = sample[:1] + "".join(sample[1:200].partition('"')[:2])
        found = re.search(rf"(?<!\w){re.escape(start)}", self.text)
        line = self.text.count("\n", 0, found.start() if found else 0) + 1
        choices = [f"{self.layout.setting(setting, value)} for {gives}" for value, gives in readings.items()]
        verb = "Give" if self.layout.on_command_line else "In the roster, set"
        raise ArenaError(
            f"{shown(self.path)}:{line}: {quoted(sample)} can be read in more than one way."
            f" {verb} {', or '.join(choices)}."
        )
