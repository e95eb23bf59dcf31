"""Options that the engine's commands share."""

import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path)

format_option = click.option(
    "--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text", show_default=True
)
leaves_option = click.option(
    "--leaves",
    metavar="FILE",
    type=FILE,
    help="A .klv2 file, or `leave,value` lines, in the place of the engine's own. Others are worth 0.",
)
seed_option = click.option(
    "--seed", metavar="N", type=int, default=0, show_default=True, help="The same seed gives the same draws."
)
jobs_option = click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, 256),
    default=lambda: len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
    help="Cores to use, which does not change the result.  [default: all]",
)

POSITION_HELP = """A position is --rack on an empty board; or --cgp; or --gcg with --turn; or a stored game,
DIR GAME, with --turn; or --positions for many. Any number of --after, and --rack, go on from one position."""


@dataclass(frozen=True, slots=True)
class Source:
    """Where the positions come from."""

    folder: Path | None
    game: int | None
    rack: str | None
    after: tuple[str, ...]
    cgp: str | None
    gcg: Path | None
    turn: int | None
    positions: Path | None


def position_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument, `source: Source`."""

    @click.argument("folder", metavar="[DIR", type=FILE, required=False)
    @click.argument("game", metavar="GAME]", type=int, required=False)
    @click.option("--rack", metavar="TILES", help="The mover's tiles, after any --after. ? is a blank.")
    @click.option(
        "--after", metavar="MOVE", multiple=True, help='A move to make first, such as "8H SNOOKER".'
    )
    @click.option(
        "--cgp", metavar="POSITION", help="A position in CGP. The first rack and score are the mover's."
    )
    @click.option("--gcg", metavar="FILE", type=FILE, help="A game in GCG.")
    @click.option("--turn", metavar="N", type=int, help="The position before this turn of the game, from 1.")
    @click.option("--positions", metavar="FILE", type=FILE, help="One position in CGP on each line.")
    @wraps(command)
    def with_source(**given: Any) -> None:
        command(source=Source(*(given.pop(field.name) for field in fields(Source))), **given)

    return with_source
