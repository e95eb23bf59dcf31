from pathlib import Path

import click

from arena.cli._options import rank_by_option
from arena.model.figures import RankBy

FORMATS = ("text", "markdown", "csv", "json")

exclude_option = click.option(
    "--exclude",
    metavar="NAME",
    multiple=True,
    help="Disqualify a bot: drop every deal that it played in. May be given more than once.",
)


@click.command("table")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True)
@exclude_option
@rank_by_option
def command(folder: Path, format: str, exclude: tuple[str, ...], rank_by: RankBy | None) -> None:
    """Print the standings from stored results, even while the run is going."""
    from arena.report.standings import render_standings
    from arena.stats.standings import compute_standings
    from arena.store.reader import Results

    with Results(folder) as results:
        standings = compute_standings(results, exclude, rank_by)
    click.echo(render_standings(standings, format))
