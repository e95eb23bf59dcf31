"""Where a command listens."""

import re
from collections.abc import Callable
from typing import Any

import click


def read_bind(_context: click.Context, _option: click.Parameter, typed: str | None) -> tuple[str, int] | None:
    if typed is None:
        return None
    match = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]{1,250})):([0-9]{1,5})", typed, re.ASCII)
    if not match or int(match[3]) >= 1 << 16:
        raise click.BadParameter("it must be like 127.0.0.1:8000, or 0.0.0.0:8000 for every network")
    return match[1] or match[2], int(match[3])


def page_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command `bind` and `no_open`."""
    where = "Where the page is served.  [default: a free port of 127.0.0.1]"
    command = click.option("--no-open", is_flag=True, help="Print the page's address, and open no browser.")(
        command
    )
    return click.option("--bind", metavar="HOST:PORT", callback=read_bind, help=where)(command)
