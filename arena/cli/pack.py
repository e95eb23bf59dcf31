from pathlib import Path

import click

from arena.cli._options import rank_by_option, text_or_json_option
from arena.cli.table import exclude_option, pseudonyms_option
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
@pseudonyms_option
@text_or_json_option
def command(
    folder: Path,
    out: Path,
    title: str,
    exclude: tuple[str, ...],
    rank_by: RankBy | None,
    pseudonyms: bool,
    format: str,
) -> None:
    """Write NAME.zip for each team, with its standing, faults, log, games, review and report.

    A pack holds nothing of another team's log or files, and never the seed.
    """
    import json

    from arena.classroom.packs import write_packs
    from arena.store.class_notes import read_notes
    from arena.store.pseudonyms import open_results

    packs = []
    with open_results(folder, exclude, pseudonyms=pseudonyms, fault_details=True) as (results, excluded):
        teams = read_notes(results.folder).bots
        for pack in write_packs(results, out, title, excluded, rank_by):
            people = teams[pack.bot].people if pack.bot in teams else ()
            fields = {"bot": pack.bot, "file": str(pack.file), "games": pack.games}
            packs.append(
                fields
                | ({"people": [person.as_keys() for person in people]} if people else {})
                | ({"pseudonym": pack.shown_as} if pseudonyms else {})
            )
            whose = " & ".join(person.shown for person in people) or pack.bot
            line = f"Wrote {pack.file} for {whose}, with {plural(pack.games, 'game')}."
            click.echo(printable(line), err=format == "json")
    if format == "json":
        click.echo(json.dumps({"packs": packs}, indent=2))
