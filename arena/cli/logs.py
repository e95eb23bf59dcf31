from pathlib import Path

import click


@click.command("logs")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("name")
@click.option("--game", metavar="GAME", type=int, help="Only the faults of this game.")
def command(folder: Path, name: str, game: int | None) -> None:
    """List a bot's faults, each with its game and the output around it."""
    from arena.report.faults import list_faults
    from arena.store.logs import log_path
    from arena.store.team_games import open_games
    from arena.text import printable

    with open_games(folder) as results:
        for part in list_faults(results, name, game):
            click.echo(part)
    if (log := log_path(results.folder, name)).is_file():
        click.echo(f"Its log is {printable(str(log))}")
