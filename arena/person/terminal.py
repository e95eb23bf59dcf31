"""A person who plays at the terminal."""

import sys
from pathlib import Path
from textwrap import fill, indent

import click

from arena.errors import ArenaError
from arena.model.chair import Chair
from arena.person.saving import SavedGame
from arena.terminal.grid import WIDTH

HELP = "At a prompt you may also type /hint, /unseen, /save FILE or /quit."
_MARGIN = "    "


class Quit(Exception):
    """The person has left before the end."""


class TerminalPerson:
    def __init__(self, chair: Chair, saved: SavedGame) -> None:
        self._chair, self._saved = chair, saved

    def ask(self, *_: object) -> str:
        """Until the answer is legal. A command needs its slash only where it could be a move."""
        if picture := self._chair.picture():
            click.echo("\n" + indent(picture, _MARGIN))
        while True:
            typed = _line(self._chair.prompt())
            try:
                said = self._obey(typed[1:]) or HELP if typed.startswith("/") else None
                if said is None:
                    return self._chair.read(typed)
            except ValueError as problem:
                said = self._obey(typed) or str(problem)
            click.echo(fill(said, WIDTH, initial_indent=_MARGIN, subsequent_indent=_MARGIN))

    def _obey(self, typed: str) -> str | None:
        command, _, rest = typed.partition(" ")
        try:
            match command.lower():
                case "hint":
                    return self._chair.hint()
                case "unseen":
                    return self._chair.unseen()
                case "save" if rest.strip():
                    return self._saved.begin_saving(Path(rest.strip()).expanduser())
                case "quit":
                    raise Quit
        except (ArenaError, OSError) as error:
            return f"That failed, and the game goes on: {error}"
        return None


def _line(prompt: str) -> str:
    click.echo(f"{_MARGIN}{prompt}", nl=False)
    typed = sys.stdin.buffer.readline(4096).decode(errors="replace")
    if not typed:
        click.echo("\nThe input has ended, so the game stops here.", err=True)
        raise click.Abort
    # Wipe the question, so that the game's lines stay one table.
    click.echo("\x1b[A\x1b[2K" if sys.stdin.isatty() and sys.stdout.isatty() else "\n", nl=False)
    return typed.strip()
