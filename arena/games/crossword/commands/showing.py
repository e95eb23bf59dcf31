"""What the commands' output has in common."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import click

from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.position import Position
from arena.games.crossword.tiles import RACK_SIZE
from arena.games.crossword.views.board import draw_board
from arena.games.words.house_rules import USUAL
from arena.games.words.tile_set import TileSet
from arena.text import plural, printable


def spell_with(tiles: TileSet) -> None:
    """From here on, all that the command shows has this set's tiles of several letters in brackets."""
    click.get_current_context().meta[__name__] = tiles


def written(text: str) -> str:
    tiles: TileSet = click.get_current_context().meta.get(__name__, USUAL.tiles)
    return tiles.written(text)


def echo_json(value: Any) -> None:
    click.echo(json.dumps(json.loads(written(json.dumps(value, ensure_ascii=False)))))


def echo_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]], words: int) -> None:
    """The first so many columns hold `words`, and the others figures."""
    from arena.terminal.grid import Grid

    header, *rows = ([*map(written, row)] for row in (header, *rows))
    click.echo(Grid(written(title), header, rows, words - 1).text() + "\n")


def echo_text(paragraph: str) -> None:
    from arena.terminal.grid import wrapped

    click.echo(wrapped(written(paragraph)))


def echo_position(position: Position, wordlist: str | None, place: str | None = None) -> None:
    if place:
        click.echo(printable(place))
    rival = "rival's rack" if position.is_endgame else "unseen"
    partly = " (the rest is not known)" if position.missing else ""
    beside = [
        f"Rack {position.rack}{partly}",
        f"Score {position.totals[0]} to {position.totals[1]}",
        f"{plural(position.bag, 'tile')} in the bag",
        *[f"The rival holds {position.rival}"] * bool(position.rival and not position.is_endgame),
        "",
        f"{rival.capitalize()}:",
        *(position.unseen[start : start + 35] for start in range(0, len(position.unseen), 35)),
    ]
    lines = draw_board(position.board, colour=True)
    for line, note in zip_longest(lines, ["", *beside], fillvalue=""):
        click.echo(f"{line or ' ' * len(lines[0])}   {written(note)}".rstrip())
    # CGP cannot say that so few unseen tiles are not all the rival's.
    if position.is_endgame or len(position.unseen) > RACK_SIZE:
        click.echo(printable(f"CGP: {write_cgp(position, wordlist)}"))
    click.echo()


def signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}"
