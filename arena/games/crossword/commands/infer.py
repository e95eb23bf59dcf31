from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError
from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.inference import Inference
    from arena.games.crossword.engine.position import LastMove

TRIES = 40_000  # more than there are leaves of four tiles


@click.command("infer", epilog=options.POSITION_HELP)
@options.position_options
@click.option(
    "--top", metavar="N", type=click.IntRange(0), default=10, show_default=True, help="Leaves. 0 is all."
)
@options.seed_option
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    source: options.Source, top: int, seed: int, leaves: Path | None, wordlist: WordlistOption, format: str
) -> None:
    """Say what the rival probably kept on its last turn.

    A leave is likely if no other move would have been much better with it. The last move comes from a game,
    or from --after.
    """
    from arena.games.crossword.commands.showing import echo_json, echo_position
    from arena.games.crossword.commands.sources import read_positions
    from arena.games.crossword.engine.inference import Inference, why_silent
    from arena.games.crossword.engine.prepare import load_kibitzer

    positions, lexicon = given = read_positions(source, wordlist)
    for place, position in positions.items():
        if not position.last:
            raise ArenaError(
                f"{place}: {why_silent(position)}. It comes from a game's turn before, or --after."
            )
        if silence := why_silent(position):
            click.echo(f"There is nothing to infer: {silence}.", err=format == "json")
            if format == "json":
                echo_json({"tiles": [], "leaves": []})
            continue
        inference = Inference(load_kibitzer(lexicon, leaves), position, seed, TRIES)
        likeliest = inference.likeliest(top or TRIES)
        if format == "json":
            tiles = [dict(zip(("tile", "chance", "by_luck"), row, strict=True)) for row in inference.tiles()]
            kept = [{"leave": leave, "chance": chance} for leave, chance in likeliest]
            echo_json({"tiles": tiles, "leaves": kept, "exact": inference.is_exact})
        else:
            echo_position(position, given.list_name)
            _show(position.last, inference, likeliest)


def _show(last: "LastMove", inference: "Inference", likeliest: list[tuple[str, float]]) -> None:
    from arena.games.crossword.commands.showing import echo_table, echo_text

    move = last.play or f"exchanging {last.exchanged}"
    rows = [[tile, f"{chance:.1%}", f"{luck:.1%}"] for tile, chance, luck in inference.tiles()]
    echo_table(f"What the rival kept after {move}", ["Tile", "At least one", "By luck"], rows, words=1)
    rows = [[leave, f"{chance:.2%}"] for leave, chance in likeliest]
    echo_table("The likeliest leaves", ["Leave", "Chance"], rows, words=1)
    echo_text(
        "Every leave was weighed." if inference.is_exact else "These figures come from a sample of racks."
    )
