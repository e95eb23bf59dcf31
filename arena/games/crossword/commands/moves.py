from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.kibitzer import Choice, Listing
    from arena.games.crossword.engine.position import Position


@click.command("moves", epilog=options.POSITION_HELP)
@options.position_options
@click.option("--top", metavar="N", type=click.IntRange(0), default=10, show_default=True, help="0 is all.")
@click.option(
    "--by",
    type=click.Choice(["equity", "score"], case_sensitive=False),
    default="equity",
    show_default=True,
    help="By score, there are no exchanges and no pass.",
)
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    source: options.Source, top: int, by: str, leaves: Path | None, wordlist: WordlistOption, format: str
) -> None:
    """List the best moves of a position.

    A move's equity is its score, plus the value of the tiles that it leaves on the rack.
    """
    from arena.games.crossword.commands.showing import echo_json, echo_position
    from arena.games.crossword.commands.sources import read_positions
    from arena.games.crossword.engine.endings import ranked_moves
    from arena.games.crossword.engine.prepare import load_kibitzer

    positions, lexicon = given = read_positions(source, wordlist)
    kibitzer = load_kibitzer(lexicon, leaves)
    for place, position in positions.items():
        listing = (
            kibitzer.moves(position, top, by_score=True)
            if by == "score"
            else ranked_moves(kibitzer, position, top)
        )
        if format == "json":
            echo_json({"plays": listing.plays, "moves": list(map(exported, listing.choices))})
        else:
            echo_position(position, given.list_name, place if source.positions else None)
            _show(listing, by, position)


def exported(choice: "Choice") -> dict[str, Any]:
    return {
        "move": str(choice.move),
        "score": choice.move.score,
        "leave": choice.leave,
        "leave_value": choice.leave_value,
        "equity": choice.equity,
    }


def _show(listing: "Listing", by: str, position: "Position") -> None:
    from arena.games.crossword.commands.showing import echo_table, echo_text, signed
    from arena.games.crossword.engine.decency import said
    from arena.games.crossword.engine.endings import ending, is_stalling
    from arena.games.crossword.moves import PASS
    from arena.text import plural

    rows = [
        [
            said(one.move),
            one.leave or "-",
            str(one.move.score),
            signed(one.leave_value),
            f"= {one.equity:5.1f}",
        ]
        for one in listing.choices
    ]
    if is_stalling(position) and by == "equity":
        by = "the chance to win"
    title = f"{plural(listing.plays, 'play')}; the best moves by {by}"
    echo_table(title, ["Move", "Leave", "Score", "Leave's value", "Equity"], rows, words=2)
    if is_stalling(position):
        ends = "ends the game" if position.ends_game(PASS) else "lets the rival end the game by passing"
        echo_text(f"A turn with no tile placed {ends}. The pass then wins {ending(position, PASS).win:.1%}.")
    if position.is_endgame:
        echo_text(
            "The bag is empty, so a leave's value is only a rough guess. `arena crossword endgame` searches."
        )
