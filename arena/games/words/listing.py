"""A word list's file while it is being read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from arena.errors import ArenaError
from arena.games.words.rules import Layout
from arena.reading.files import shown
from arena.reading.suggest import quoted

MAX_ENTRIES = 2_000_000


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

    def refuse(self, position: int, problem: str) -> NoReturn:
        """Shows the line that holds this position of the text."""
        start = self.text.rfind("\n", 0, position) + 1
        # All of a JSON file may be on one line.
        line = self.text[start if position - start < 40 else position :].partition("\n")[0].strip()
        number = self.text.count("\n", 0, position) + 1
        raise ArenaError(f"{shown(self.path)}:{number}: {quoted(line)} {problem}")

    def ask(self, position: int, setting: str, readings: dict[str, str]) -> NoReturn:
        """`readings` says what each value of the setting would give."""
        choices = [f"{self.layout.setting(setting, value)} for {gives}" for value, gives in readings.items()]
        verb = "Give" if self.layout.on_command_line else "In the roster, set"
        self.refuse(position, f"can be read in more than one way. {verb} {', or '.join(choices)}.")
