import shlex
from pathlib import Path

import click

from arena.cli._options import game_option
from arena.games import DEFAULT_GAME, game_named
from arena.text import printable


@click.command("init")
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default=".")
@game_option(DEFAULT_GAME)
def command(folder: Path, game_name: str | None) -> None:
    """Start a contest: write a roster and bots that run at once.

    DIR is made if need be, and defaults to this folder. No file is ever overwritten.
    """
    from arena.config.scaffold import create_contest

    created = create_contest(folder, game_named(game_name))
    place = f"./{folder}" if str(folder).startswith("-") else str(folder)
    move = [] if folder.resolve() == Path.cwd() else [f"  cd {shlex.quote(place)}"]
    for line in [*(f"Wrote {path}" for path in created), "", "Next:", *move, "  arena run"]:
        click.echo(printable(line))
