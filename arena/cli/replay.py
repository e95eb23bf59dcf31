from pathlib import Path

import click

from arena.errors import ArenaError


@click.command("replay")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("game", type=int)
@click.option("--round", "only_round", metavar="N", type=click.IntRange(min=1), help="Show only this round.")
def command(folder: Path, game: int, only_round: int | None) -> None:
    """Show a stored game auction by auction.

    GAME is its number, from 0, as `arena export` and `arena logs` give it.
    """
    from arena.games.auction.views.game import narrate
    from arena.store.reader import Results
    from arena.text import plural

    with Results(folder) as results:
        record, lexicon = results.game(game), results.lexicon
    if only_round and only_round > len(record.rounds):
        raise ArenaError(f"--round {only_round}: game {game} has {plural(len(record.rounds), 'round')}")
    for part in narrate(
        record, lexicon, f"Game {game} ({record.tournament}, deal {record.deal})", only_round
    ):
        click.echo(part)
