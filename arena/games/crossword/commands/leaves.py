import heapq
from itertools import combinations
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.leaves import Leaves

Valued = list[tuple[str, float]]


@click.command("leaves")
@click.argument("typed", metavar="[RACK]", required=False)
@click.option("--rack", metavar="TILES", hidden=True)  # as the other commands spell it
@click.option(
    "--top",
    metavar="N",
    type=click.IntRange(1, 1000),
    default=5,
    show_default=True,
    help="How many of the best and the worst leaves of each size.",
)
@click.option("--out", metavar="FILE", type=options.FILE, help="Write every leave as a `leave,value` line.")
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    typed: str | None,
    rack: str | None,
    top: int,
    out: Path | None,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Show the best and worst leaves, or those of one RACK.

    A leave's value is how many points more it will bring than a rack of new tiles would.
    """
    from arena.games.crossword.commands.showing import echo_json, echo_text, signed, spell_with
    from arena.games.crossword.engine.formats.racks import read_rack
    from arena.games.crossword.engine.leaves import SIZES
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.rules import WORD_RULES

    lexicon = wordlist.load(WORD_RULES)
    spell_with(lexicon.rules.tiles)
    rack = read_rack(typed or rack or "", "RACK", lexicon.rules)
    if rack and out:
        raise click.UsageError("--out writes every leave, so it does not go with a RACK")
    table = load_kibitzer(lexicon, leaves).leaves
    if out:
        write_leaves(table, out)
        echo_json({"leaves": str(out)}) if format == "json" else echo_text(f"Wrote every leave to {out}")
        return
    groups = _parts(table, rack) if rack else table.by_size()
    extremes = [
        (heapq.nlargest(top, one, itemgetter(1)), heapq.nsmallest(top, one, itemgetter(1))) for one in groups
    ]
    own = {"leave": rack, "value": table.value(rack)} if len(rack) in SIZES else {}
    if format == "json":
        sides = {
            name: [{"leave": leave, "value": value} for pair in extremes for leave, value in pair[side]]
            for side, name in enumerate(("best", "worst"))
        }
        echo_json(own | sides)
        return
    if own:
        echo_text(f"Keeping {rack} is worth {signed(table.value(rack))} points.")
        click.echo()
    if extremes:
        _show(extremes, f"The best and worst leaves{f' within {rack}' if rack else ''}")


def write_leaves(table: "Leaves", path: Path) -> None:
    from arena.games.crossword.engine.formats.leaves_csv import leaves_lines

    path.write_text("".join(leaves_lines(table)), "utf-8")


def _parts(table: "Leaves", rack: str) -> list[Valued]:
    sizes = (dict.fromkeys(map("".join, combinations(rack, size))) for size in range(1, len(rack)))
    return [[(leave, table.value(leave)) for leave in leaves] for leaves in sizes]


def _show(extremes: list[tuple[Valued, Valued]], title: str) -> None:
    from arena.games.crossword.commands.showing import echo_table, signed

    rows = [
        ["" if place else str(size), good, signed(high), bad, signed(low)]
        for size, sides in enumerate(extremes, start=1)
        for place, ((good, high), (bad, low)) in enumerate(zip(*sides, strict=True))
    ]
    echo_table(title, ["Tiles", "Best", "Value", "Worst", "Value"], rows, words=2)
