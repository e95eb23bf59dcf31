import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError
from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.endgame import Solution
    from arena.games.crossword.engine.kibitzer import Kibitzer
    from arena.games.crossword.engine.position import Position

MEMORY_BITS = 22


@click.command("endgame", epilog=options.POSITION_HELP)
@options.position_options
@click.option(
    "--time",
    "limit",
    metavar="T",
    default="10s",
    show_default=True,
    help="For each position, such as 500ms or 2m.",
)
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    source: options.Source, limit: str, leaves: Path | None, wordlist: WordlistOption, format: str
) -> None:
    """Search for the best line when the bag is empty.

    Its value is the mover's gain in spread from here to the end. With one tile in the bag, each play is
    searched with each tile that it may draw.
    """
    from arena.games.crossword.commands import endgame_views as views
    from arena.games.crossword.commands.showing import echo_json, echo_position, written
    from arena.games.crossword.commands.sources import read_positions
    from arena.games.crossword.engine.endgame import Budget, Endgame
    from arena.games.crossword.engine.last_tile import weigh_draws
    from arena.games.crossword.engine.prepare import load_kibitzer

    seconds = _seconds(limit)
    positions, lexicon = given = read_positions(source, wordlist)
    for place, position in positions.items():
        _check(position, place)
    kibitzer = load_kibitzer(lexicon, leaves)
    endgame = Endgame(kibitzer, MEMORY_BITS)
    for place, position in positions.items():
        if format == "text":
            echo_position(position, given.list_name, place if source.positions else None)
        budget = Budget(deadline=time.monotonic() + seconds)
        if position.is_endgame:
            solution = _surest(kibitzer, position, endgame.solve(position, budget))
            echo_json(views.exported(solution)) if format == "json" else views.show(position, solution)
            continue
        prospects = weigh_draws(kibitzer, endgame, position, budget)
        if not prospects.ranked:
            raise ArenaError(
                f"{place}: {written(position.rack)} has no play, so the mover must pass and draws no tile"
            )
        echo_json(views.exported_draws(prospects)) if format == "json" else views.show_draws(
            position, prospects
        )


def _surest(kibitzer: "Kibitzer", position: "Position", found: "Solution") -> "Solution":
    """A line with no proof gives way to a move that wins at once."""
    from arena.games.crossword.engine.endings import best_endings, ending
    from arena.games.crossword.engine.ranking import Standing, outcome, rank

    lines = [(found, Standing(outcome(position.spread + found.value), found.value, found.exact))]
    for choice in best_endings(kibitzer, position):
        standing = ending(position, choice.move)
        lines.append((found._replace(value=round(standing.value), line=[choice.move]), standing))
    return rank(lines, lambda line: line[1])[0][0]


def _seconds(limit: str) -> float:
    from arena.reading.values import duration

    try:
        return duration(0.001, 86_400)(limit + "s" if limit[-1:].isdigit() else limit)
    except ValueError as error:
        raise click.UsageError(f"--time {error}") from None


def _check(position: "Position", place: str) -> None:
    from arena.games.crossword.commands.sources import check_whole_rack

    if position.bag > 1:
        raise ArenaError(
            f"{place}: the bag has {position.bag} tiles, and an endgame has none or one. "
            "Try `arena crossword simulate`."
        )
    check_whole_rack(position, place)
