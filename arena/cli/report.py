import re
from pathlib import Path

import click

from arena.cli._options import rank_by_option
from arena.cli.table import exclude_option, pseudonyms_option
from arena.model.figures import RankBy
from arena.text import printable

MAX_GAMES = 1000
_GAME_RANGE = re.compile(r"#?([0-9]{1,12})(?:(?:-|–|\.\.)([0-9]{1,12}))?")


def _read_games(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[int]:
    games: dict[int, None] = {}
    for part in re.sub(r"\s*([-–])\s*", r"\1", " ".join(lists)).replace(",", " ").split():
        match = _GAME_RANGE.fullmatch(part)
        numbers = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not numbers:
            raise click.BadParameter(f"{printable(part)} is not a game's number, or a range such as 10-12")
        games |= dict.fromkeys(numbers[: MAX_GAMES + 1])
        if len(games) > MAX_GAMES:
            raise click.BadParameter(f"a report can hold at most {MAX_GAMES:,} games of your choice")
    return list(games)


@click.command("report")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    default="report.html",
    show_default=True,
    help="Where to write it. An earlier report is replaced, but no other file.",
)
@click.option("--title", default="Tournament report", show_default=True, help="The page's heading.")
@click.option(
    "--games",
    metavar="LIST",
    multiple=True,
    callback=_read_games,
    help="More games for the replay viewer, such as 3,7,10-12.",
)
@click.option(
    "--verdicts",
    is_flag=True,
    help="Add the engine's verdict on each move: in the games of --games if given, or else in all replays.",
)
@exclude_option
@rank_by_option
@click.option(
    "--sample/--no-sample",
    default=True,
    help="For a large run, read only an even sample of the deals move by move. On by default.",
)
@click.option(
    "--show-seed",
    is_flag=True,
    help="Publish a finished run's seed, not only its hash. It gives away every deal, later ones too.",
)
@pseudonyms_option
def command(
    folder: Path,
    out: Path,
    title: str,
    games: list[int],
    verdicts: bool,
    exclude: tuple[str, ...],
    rank_by: RankBy | None,
    sample: bool,
    show_seed: bool,
    pseudonyms: bool,
) -> None:
    """Write one HTML file with standings, charts and replays. It needs no server and no network."""
    from arena.report.html.page import ReportOptions, render_report
    from arena.report.html.writing import refuse_other_files, write_whole
    from arena.store.pseudonyms import open_results

    if pseudonyms and show_seed:
        raise click.UsageError("--show-seed cannot go with --pseudonyms: the seed tells who sat where.")
    refuse_other_files(out)
    with open_results(folder, exclude, pseudonyms=pseudonyms) as (results, excluded):
        # A short seed can be found from its hash.
        options = ReportOptions(
            title, games, verdicts, excluded, sample, rank_by, seed=not pseudonyms, reveal_seed=show_seed
        )
        write_whole(out, render_report(results, options))
    click.echo(f"Wrote {printable(str(out))} ({out.stat().st_size / 1e6:.1f} MB). Open it in a browser.")
