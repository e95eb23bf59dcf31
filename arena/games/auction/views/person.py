"""A game at the terminal as it is played: what is shown, and what a person is asked."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import click

from arena.games.auction.record import Fault, Round, SitOut
from arena.games.auction.tiles import can_spell
from arena.games.auction.views.game import Narrator
from arena.text import plural, printable, shorten
from arena.words.lexicon import Lexicon
from arena.words.tiles import VALUES

T = TypeVar("T")

_LINES_AT_A_FAULT = 12
_LONGEST_LINE = 300
# The arena's own notes in a log, which say what has just been shown.
_NOTE = re.compile(rb"--- (?:(?:illegal|timeout|crash) in round|sits out|restarted)")


class Commentary:
    def __init__(
        self, narrator: Narrator, names: Sequence[str], logs: Literal["all", "faults", "none"]
    ) -> None:
        self._narrator = narrator
        self._names = names
        self._logs = logs

    def round_began(self, number: int, played: Round) -> None:
        click.echo(self._narrator.round_start(number, played))

    def sold(self, played: Round) -> None:
        click.echo(self._narrator.auction(played, len(played.auctions)))

    def scored(self, played: Round) -> None:
        click.echo(self._narrator.round_end(played))

    def incident(self, incident: Fault | SitOut) -> None:
        click.echo(self._narrator.incident(incident))

    def bot_wrote(self, seat: int, output: bytes, *, at_fault: bool) -> None:
        if self._logs == "all" or (self._logs == "faults" and at_fault):
            lines = [line for line in output.splitlines() if not _NOTE.match(line)]
            for line in lines if self._logs == "all" else lines[-_LINES_AT_A_FAULT:]:
                text = shorten(printable(line, keep_lines=True), _LONGEST_LINE)
                click.echo(f"      {printable(self._names[seat])} | {text}")


class Human:
    """Asks again until an answer is legal."""

    def __init__(self, seat: int, lexicon: Lexicon) -> None:
        self.seat = seat
        self._lexicon = lexicon

    def bid(self, letter: str, points: int, rack: str, auctions_left: int) -> int:
        def read(typed: str) -> int:
            if not re.fullmatch(r"[0-9]{0,9}", typed) or int(typed or 0) > points:
                raise ValueError(f"A bid is a whole number from 0 to {points}.")
            return int(typed or 0)

        offer = f"{letter} (value {VALUES[letter]}, {plural(auctions_left, 'auction')} left)."
        return _ask(f"{offer} You hold {rack or 'no letters'} and {plural(points, 'point')}. Bid [0]: ", read)

    def word(self, rack: str) -> str | None:
        def read(typed: str) -> str | None:
            word = typed.upper()
            if not any(map(str.isalpha, word)):
                return None
            if not can_spell(word, rack):
                raise ValueError(f"{shorten(printable(word), 20)} is not in your rack.")
            if word not in self._lexicon.words:
                raise ValueError(f"{word} is not on the list.")
            return word

        return _ask(f"You hold {rack}. Word [none]: ", read)


def _ask(prompt: str, read: Callable[[str], T]) -> T:
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    while True:
        click.echo(f"    {prompt}", nl=False)
        typed = sys.stdin.buffer.readline(4096).decode(errors="replace")
        if not typed:
            click.echo("\nThe input has ended, so the game stops here.", err=True)
            raise click.Abort
        # Wipe the question, so that the auctions stay one table.
        click.echo("\x1b[A\x1b[2K" if at_terminal else "\n", nl=False)
        try:
            return read(typed.strip())
        except ValueError as problem:
            click.echo(f"    {problem}")
