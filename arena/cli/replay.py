from pathlib import Path

import click

from arena.cli._options import Command
from arena.errors import ArenaError
from arena.games import all_games

FORMATS = ["text", *dict.fromkeys(name for game in all_games() for name in game.replay_formats)]


def _chapter_options(command: Command) -> Command:
    for chapter in dict.fromkeys(game.chapter for game in all_games() if game.chapter):
        option = click.option(
            f"--{chapter}", metavar="N", type=click.IntRange(min=1), help=f"Show only this {chapter}."
        )
        command = option(command)
    return command


@click.command("replay")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("number", metavar="GAME", type=int)
@_chapter_options
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True)
def command(folder: Path, number: int, format: str, **chapters: int | None) -> None:
    """Show a stored game move by move.

    GAME is its number, from 0, as `arena export` and `arena logs` give it.
    """
    from arena.store.reader import Results

    with Results(folder) as results:
        game, record, lexicon = results.plan.game, results.game(number), results.lexicon
    chapter = chapters.pop(game.chapter or "", None)
    if foreign := [name for name, value in chapters.items() if value]:
        raise ArenaError(f"--{foreign[0]} belongs to another game: these results are of the {game.name} game")
    if format == "text":
        title = f"Game {number} ({record.tournament}, deal {record.deal})"
        for part in game.replay(record, lexicon, title, chapter):
            click.echo(part)
    elif format not in game.replay_formats:
        raise ArenaError(f"--format {format} is for another game: these results are of the {game.name} game")
    elif chapter:
        raise ArenaError(f"--format {format} holds a whole game, so it cannot go with --{game.chapter}")
    else:
        click.echo(game.replay_formats[format](record, lexicon).removesuffix("\n"))
