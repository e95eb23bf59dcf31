"""`arena words`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError
from arena.games.words.options import WordlistOption, flag_for
from arena.games.words.rules import WordRules
from arena.text import plural, printable

if TYPE_CHECKING:
    from arena.games.words.tile_set import TileSet

_FOR_ANY_GAME = WordRules(1, 21, "wordlists/crossword")


@click.group("words")
def command() -> None:
    """Keep your word lists by name.

    A name serves as any `wordlist`, and a GCG or CGP file that gives it is read with that list. The copies
    are in ~/.local/share/seven-letter-arena, or in $ARENA_DATA.
    """


@command.command("add")
@click.argument("name")
@click.argument("file")
@flag_for("tiles")
@click.option("--leaves", metavar="FILE", type=click.Path(path_type=Path), help="Its leaves: .klv2 or CSV.")
@flag_for("wordlist_column")
@flag_for("wordlist_key")
@click.option("--replace", is_flag=True, help="Replace the list that has this name.")
def add(name: str, file: str, leaves: Path | None, replace: bool, **flags: str | None) -> None:
    """Keep a copy of a list.

    FILE is text, CSV or JSON, a .kwg, or Quackle's .dawg.
    """
    from arena.games.words import registry
    from arena.games.words.loading import SHIPPED

    if name.lower() in SHIPPED:
        raise ArenaError(f"`{name}` is a shipped list. Choose another name.")
    registry.check_name(name, replace)
    given = {key: value for key, value in flags.items() if value is not None}
    lexicon = WordlistOption(file, given).load(_FOR_ANY_GAME)
    if leaves:
        _check_leaves(leaves, lexicon.rules.tiles)
    registry.add(name, lexicon, leaves)
    click.echo(f"Added {name}: {lexicon.summary}. Use it with `--wordlist {name}` or `wordlist: {name}`.")


@command.command("list")
def list_added() -> None:
    """Show the lists that you have added."""
    from tabulate import tabulate

    from arena.games.words import registry

    rows = []
    for name in registry.names():
        try:
            if found := registry.registered(name):
                leaves = found.leaves.suffix[1:] if found.leaves else "none"
                rows.append([found.name, plural(found.count, "word"), found.tiles.name, leaves])
        except ArenaError as error:
            click.echo(f"warning: {printable(str(error))}", err=True)
    table = tabulate(rows, ["Name", "Size", "Tiles", "Leaves"], "plain", disable_numparse=bool(rows))
    click.echo(
        printable(table, keep_lines=True) if rows else "No lists yet. Add one: arena words add NAME FILE"
    )


@command.command("remove")
@click.argument("name")
def remove(name: str) -> None:
    """Delete the copy of a list."""
    from arena.games.words import registry

    registry.remove(name)
    click.echo(f"Removed {name}.")


def _check_leaves(path: Path, tiles: "TileSet") -> None:
    """Of a CSV, only enough to catch a wrong file. The engine reads it whole on first use."""
    from arena.games.words.graph_files import read_klv
    from arena.games.words.unpack import MAX_BYTES
    from arena.reading.files import decode, read_limited, shown

    if path.suffix.lower() in (".klv", ".klv2"):
        read_klv(path, tiles)
    elif not re.search(
        r"(?m)^\S+ *[,;\t][ \"]*[-+−]?[\d.]", decode(read_limited(path, MAX_BYTES), path).text[:9999]
    ):
        raise ArenaError(
            f"{shown(path)} holds no leaves. Give a .klv2, or a CSV with lines such as `ERS,12.5`."
        )
