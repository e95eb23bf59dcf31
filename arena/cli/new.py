import shlex
from pathlib import Path

import click

from arena.errors import ArenaError
from arena.packaging.starters import OTHER_NAMES, STARTERS, copy_starter
from arena.text import printable


class Language(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(OTHER_NAMES.get(value.lower(), value), param, ctx)


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--lang", type=Language(list(STARTERS), case_sensitive=False), default="python", show_default=True
)
def command(folder: Path, lang: str) -> None:
    """Start a bot: copy a small one that already plays into DIR."""
    from arena.games.auction.bots.catalog import BUILTINS
    from arena.packaging.fields import name_from_file
    from arena.packaging.locate import locate_bot

    copy_starter(lang, folder, printable(name_from_file(folder.resolve().name)))
    # On its own, such a path would be taken for a built-in or an option.
    path = f"./{folder}" if str(folder) in BUILTINS or str(folder).startswith("-") else str(folder)
    try:
        locate_bot(path, Path.cwd())
    except ArenaError as missing_tool:
        click.echo(f"warning: {printable(str(missing_tool), keep_lines=True)}", err=True)

    bot, source = printable(shlex.quote(path)), printable(str(folder / STARTERS[lang][0]))
    click.echo(
        f"Made a {lang} bot. Its strategy is `bid` and `word` in {source}.\n"
        "\n"
        "Next:\n"
        f"  arena check {bot}\n"
        f"  arena play {bot} hunter"
    )
