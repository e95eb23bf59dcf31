import time
from dataclasses import replace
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
@click.option("--move", "moves", metavar="MOVE", multiple=True, help="A move to value beside the best.")
@click.option("--rival-rack", metavar="TILES", help="The rival's tiles, or some of them.")
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    source: options.Source,
    limit: str,
    moves: tuple[str, ...],
    rival_rack: str | None,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Search to the end of the game, with up to four tiles in the bag.

    A move's value is the mover's gain in spread from here to the end. With tiles in the bag, each move is
    searched with each draw.
    """
    from arena.games.crossword.commands import endgame_views as views
    from arena.games.crossword.commands.given import given_move, given_rival_rack
    from arena.games.crossword.commands.showing import echo_json, echo_position
    from arena.games.crossword.commands.sources import read_positions
    from arena.games.crossword.engine.endgame import Budget, Endgame
    from arena.games.crossword.engine.pre_endgame import weigh_draws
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
        position = replace(position, rival=given_rival_rack(rival_rack, position)) if rival_rack else position
        asked = [given_move(text, position, lexicon) for text in moves]
        if position.is_endgame:
            share = seconds / (1 + len(asked))
            best = _surest(
                kibitzer, position, endgame.solve(position, Budget(deadline=time.monotonic() + share))
            )
            lines = [
                endgame.solve(position, Budget(deadline=time.monotonic() + share), move) for move in asked
            ]
            echo_json(views.exported(position, best, lines)) if format == "json" else views.show(
                position, best, lines
            )
        else:
            found = weigh_draws(
                kibitzer, endgame, position, Budget(deadline=time.monotonic() + seconds), asked
            )
            echo_json(views.exported_draws(found, asked)) if format == "json" else views.show_draws(
                position, found, asked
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
    from arena.games.crossword.engine.pre_endgame import LARGEST_BAG

    if position.bag > LARGEST_BAG:
        raise ArenaError(
            f"{place}: the bag has {position.bag} tiles, and the search takes at most {LARGEST_BAG}. "
            "Try `arena crossword simulate`."
        )
    check_whole_rack(position, place)
