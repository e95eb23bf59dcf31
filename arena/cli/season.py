from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli._formats import format_option, print_rendered
from arena.cli._options import rank_by_option
from arena.cli.table import exclude_option
from arena.model.figures import RankBy

if TYPE_CHECKING:
    from arena.classroom.season import Missed


def _read_weights(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[float]:
    from arena.reading.values import number

    try:
        return list(map(number(0, 1_000_000), " ".join(lists).replace(",", " ").split()))
    except ValueError as error:
        raise click.BadParameter(f"each {error}") from None


@click.command("season")
@click.argument("folders", metavar="DIR DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--weights",
    "--weight",
    metavar="LIST",
    multiple=True,
    callback=_read_weights,
    help="One for each DIR, in order, as in 1,1,2.  [default: equal]",
)
@click.option(
    "--drop-worst", metavar="N", type=click.IntRange(min=0), default=0, help="Each bot's worst weeks to drop."
)
@click.option(
    "--missed",
    type=click.Choice(["lowest", "skip"], case_sensitive=False),
    default="lowest",
    show_default=True,
    help="Whether a missed week counts as that week's lowest score, or not at all.",
)
@rank_by_option
@exclude_option
@format_option
def command(
    folders: tuple[Path, ...],
    weights: list[float],
    drop_worst: int,
    missed: "Missed",
    rank_by: RankBy | None,
    exclude: tuple[str, ...],
    format: str,
) -> None:
    """Join the runs of several weeks into one ranking, fit for a grade book."""
    from arena.classroom.season import join_weeks
    from arena.classroom.season_table import render_season
    from arena.terminal.messages import tell_user

    season = join_weeks(folders, weights or [1.0] * len(folders), rank_by, drop_worst, missed, exclude)
    for warning in season.warnings:
        tell_user(f"warning: {warning}")
    print_rendered(render_season(season, format))
