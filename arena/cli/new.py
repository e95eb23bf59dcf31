import shlex
from pathlib import Path

import click

from arena.cli._options import game_option
from arena.errors import ArenaError
from arena.games import DEFAULT_GAME, all_games, game_named
from arena.packaging.starters import OTHER_NAMES, copy_starter
from arena.text import printable

LANGUAGES = list({name: None for game in all_games() for name in game.starters.files})


class Language(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(OTHER_NAMES.get(value.lower(), value), param, ctx)


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--lang", type=Language(LANGUAGES, case_sensitive=False), default="python", show_default=True)
@game_option(DEFAULT_GAME)
def command(folder: Path, lang: str, game_name: str | None) -> None:
    """Start a bot: copy a small one that already plays into DIR."""
    from arena.packaging.fields import name_from_file
    from arena.packaging.locate import locate_bot

    game = game_named(game_name)
    starters = game.starters
    copy_starter(game, lang, folder, printable(name_from_file(folder.resolve().name)))
    # On its own, such a path would be taken for a built-in or an option.
    path = f"./{folder}" if str(folder) in game.builtins or str(folder).startswith("-") else str(folder)
    try:
        locate_bot(path, Path.cwd(), game)
    except ArenaError as missing_tool:
        click.echo(f"warning: {printable(str(missing_tool), keep_lines=True)}", err=True)

    bot, source = printable(shlex.quote(path)), printable(str(folder / starters.files[lang][0]))
    which = printable(f" --game {shlex.quote(game_name)}") if game_name and game.digest else ""
    rivals = " ".join([starters.rival] * (game.players[0] - 1))
    click.echo(
        f"Made a {lang} bot. Its strategy is {starters.strategy} in {source}.\n"
        "\n"
        "Next:\n"
        f"  arena check {bot}{which}\n"
        f"  arena play {bot} {rivals}{which}"
    )
