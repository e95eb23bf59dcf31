"""A game at the terminal as it is played, with what its bots print."""

from collections.abc import Sequence
from typing import Literal

import click

from arena.model.commentary import Commentary
from arena.text import printable, shorten

_LINES_AT_A_FAULT = 12
_LONGEST_LINE = 300


def show_news(
    commentary: Commentary,
    names: Sequence[str],
    logs: Literal["all", "faults", "none"],
    outputs: dict[int, bytes],
    at_fault: set[int],
) -> None:
    for part in commentary.news():
        click.echo(part)
    for seat, output in outputs.items():
        if logs == "all" or (logs == "faults" and seat in at_fault):
            lines = output.splitlines()
            for line in lines if logs == "all" else lines[-_LINES_AT_A_FAULT:]:
                text = shorten(printable(line, keep_lines=True), _LONGEST_LINE)
                click.echo(f"      {printable(names[seat])} | {text}")
