"""`arena crossword`. Each command imports the engine only when it runs."""

import click

from arena.games.crossword.commands import board, endgame, infer, leaves, moves, review, simulate, train


@click.group("crossword")
def command() -> None:
    """Analyse positions and games of the crossword game.

    To begin: arena crossword moves --rack EKNOORS
    """


for _module in (board, moves, simulate, infer, endgame, review, leaves, train):
    _module.command.short_help = (_module.command.help or "").partition("\n\n")[0]  # click would cut it off
    command.add_command(_module.command)
