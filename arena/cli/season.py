import re
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli._formats import format_option, print_rendered
from arena.cli._options import rank_by_option
from arena.cli.table import exclude_option, pseudonyms_option
from arena.model.figures import RankBy

if TYPE_CHECKING:
    from arena.classroom.season import Missed

_Scale = tuple[float, float]
_MARKS = click.FloatRange(0, 1_000_000)


def _read_weights(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[float]:
    from arena.reading.values import number

    try:
        return list(map(number(0, 1_000_000), " ".join(lists).replace(",", " ").split()))
    except ValueError as error:
        raise click.BadParameter(f"each {error}") from None


def _read_scale(_context: click.Context, _option: click.Parameter, typed: str | None) -> _Scale | None:
    if typed is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,6}(?:\.\d+)?)\s*(?:\.\.|-|–)\s*(\d{1,6}(?:\.\d+)?)\s*", typed)
    if not match or float(match[1]) >= float(match[2]):
        raise click.BadParameter("must be a lower and a higher mark, as in 50..100")
    return float(match[1]), float(match[2])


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
@click.option(
    "--marks",
    metavar="LOW..HIGH",
    callback=_read_scale,
    help="The marks of the lowest and the highest season.",
)
@click.option(
    "--gradebook",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Print this CSV of Canvas, Moodle or Gradescope, with the marks in --column.",
)
@click.option("--column", metavar="NAME", help="The heading of the gradebook's column to fill.")
@click.option(
    "--excuse",
    metavar="WHO WEEK REASON",
    nargs=3,
    multiple=True,
    help="Leave out a week for a bot, or for a person by name or id.",
)
@click.option(
    "--penalty",
    metavar="WHO MARKS REASON",
    type=(str, _MARKS, str),
    multiple=True,
    help="Take marks off a bot or a person.",
)
@click.option(
    "--late-penalty", metavar="MARKS", type=_MARKS, default=0, help="Marks off for each late hand-in."
)
@rank_by_option
@exclude_option
@pseudonyms_option
@format_option
def command(
    folders: tuple[Path, ...],
    weights: list[float],
    drop_worst: int,
    missed: "Missed",
    marks: _Scale | None,
    gradebook: Path | None,
    column: str | None,
    excuse: tuple[tuple[str, str, str], ...],
    penalty: tuple[tuple[str, float, str], ...],
    late_penalty: float,
    rank_by: RankBy | None,
    exclude: tuple[str, ...],
    pseudonyms: bool,
    format: str,
) -> None:
    """Join the runs of several weeks into one ranking, and turn it into marks."""
    from arena.classroom.gradebook import fill_gradebook
    from arena.classroom.marks import Excuse, Marking, Penalty, grade
    from arena.classroom.season import join_weeks
    from arena.classroom.season_table import reasons, render_season, stated_rule, under_pseudonyms
    from arena.store.pseudonyms import pseudonyms_for
    from arena.terminal.messages import tell_user

    if (gradebook or penalty or late_penalty) and not marks:
        raise click.UsageError("--gradebook and penalties need --marks, as in --marks 50..100.")
    if bool(gradebook) != bool(column):
        raise click.UsageError("--gradebook and --column go together.")
    if gradebook and (pseudonyms or format not in ("text", "csv")):
        raise click.UsageError("--gradebook prints its own file, so it takes no --pseudonyms or --format.")
    season = join_weeks(folders, weights or [1.0] * len(folders), rank_by, drop_worst, missed, exclude)
    grades = grade(
        season, Marking(marks, late_penalty, list(starmap(Excuse, excuse)), list(starmap(Penalty, penalty)))
    )
    for warning in season.warnings:
        tell_user(f"warning: {warning}")
    if gradebook and column:
        filled, unmatched = fill_gradebook(gradebook, column, grades)
        for line in (stated_rule(grades), *reasons(grades), *(f"warning: {each}" for each in unmatched)):
            tell_user(line)
        print_rendered(filled)
        return
    if pseudonyms:
        grades = under_pseudonyms(grades, pseudonyms_for(folders[-1], grades.bots))
    print_rendered(render_season(grades, format))
