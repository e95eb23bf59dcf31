from pathlib import Path

import click

from arena.cli._options import rank_by_option, text_or_json_option
from arena.cli.table import exclude_option
from arena.model.figures import RankBy
from arena.text import plural, printable


@click.command("pack")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--out",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    default="packs",
    show_default=True,
    help="Where to write them. Earlier packs are replaced, but no other file.",
)
@click.option("--title", default="Tournament report", show_default=True, help="The heading of their reports.")
@exclude_option
@rank_by_option
@text_or_json_option
def command(
    folder: Path, out: Path, title: str, exclude: tuple[str, ...], rank_by: RankBy | None, format: str
) -> None:
    """Write NAME.zip for each team, with its standing, faults, log, games, review and report.

    A pack holds nothing of another team's log or files, and never the seed.
    """
    import json

    from arena.classroom.packs import write_packs
    from arena.store.reader import Results

    packs = []
    with Results(folder) as results:
        for pack in write_packs(results, out, title, exclude, rank_by):
            packs.append({"bot": pack.bot, "file": str(pack.file), "games": pack.games})
            line = f"Wrote {pack.file} for {pack.bot}, with {plural(pack.games, 'game')}."
            click.echo(printable(line), err=format == "json")
    if format == "json":
        click.echo(json.dumps({"packs": packs}, indent=2))
