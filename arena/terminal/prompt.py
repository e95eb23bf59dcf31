"""Asks the person at the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

T = TypeVar("T")


def ask(prompt: str, read: Callable[[str], T]) -> T:
    """Again and again, for as long as `read` raises ValueError with the reason."""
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
