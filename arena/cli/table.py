from pathlib import Path

import click

from arena.cli._formats import format_option, print_rendered
from arena.cli._options import rank_by_option
from arena.model.figures import RankBy

exclude_option = click.option(
    "--exclude",
    metavar="NAME",
    multiple=True,
    help="Disqualify a bot: drop every deal that it played in. May be given more than once.",
)

pseudonyms_option = click.option(
    "--pseudonyms",
    is_flag=True,
    help="Show each bot under its pseudonym, which its pack tells it and which lasts for the course.",
)


@click.command("table")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@format_option
@exclude_option
@rank_by_option
@pseudonyms_option
def command(
    folder: Path, format: str, exclude: tuple[str, ...], rank_by: RankBy | None, pseudonyms: bool
) -> None:
    """Print the standings from stored results, even while the run is going."""
    from arena.report.standings import render_standings
    from arena.stats.standings import compute_standings
    from arena.store.pseudonyms import open_results

    with open_results(folder, exclude, pseudonyms=pseudonyms) as (results, excluded):
        standings = compute_standings(results, excluded, rank_by)
    print_rendered(render_standings(standings, format))
