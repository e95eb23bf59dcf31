import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli._options import Command, roster_option
from arena.errors import ArenaError, machine_failures
from arena.games import all_games

if TYPE_CHECKING:
    from arena.store.reader import Results

FORMATS = ["text", "json", *dict.fromkeys(name for game in all_games() for name in game.replay_formats)]


def _chapter_options(command: Command) -> Command:
    for chapter in dict.fromkeys(game.chapter for game in all_games()):
        option = click.option(
            f"--{chapter}", metavar="N", type=click.IntRange(min=1), help=f"Show only this {chapter}."
        )
        command = option(command)
    return command


@click.command("replay")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("number", metavar="GAME", type=int)
@_chapter_options
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True)
@click.option("--into", metavar="BOT", help="Tell this bot what one seat was told, and compare its answers.")
@click.option("--as", "name", metavar="NAME", help="Whose seat, with --into. A pack knows its own.")
@click.option(
    "--debug", is_flag=True, help="With --into: no clock and no sandbox, and Python's breakpoint() works."
)
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="With --into: save the bot's input, to give it in a debugger.",
)
@click.option("--alone", is_flag=True, help="With --into: skip the games that its process had played before.")
@roster_option
def command(
    folder: Path,
    number: int,
    format: str,
    into: str | None,
    name: str | None,
    debug: bool,
    save: Path | None,
    alone: bool,
    roster_file: Path | None,
    **chapters: int | None,
) -> int:
    """Show a stored game move by move, or play it into a bot again.

    DIR is a folder of results, or a team's pack. GAME is its number, from 0, as `arena export` and
    `arena logs` give it. With --into, the exit status is 1 if an answer differs from the stored one.
    """
    from arena.store.team_games import open_games

    given = {chapter: value for chapter, value in chapters.items() if value}
    if into is None and (name or debug or save or alone or roster_file):
        raise ArenaError("--as, --debug, --save, --alone and --roster go with --into BOT")
    if into is not None and (given or format not in ("text", "json")):
        raise ArenaError("--into plays a whole game, and prints text or json")
    with open_games(folder) as results:
        if into is not None:
            return _play_into(results, number, name, into, roster_file, debug, alone, save, format)
        for part in _shown(results, number, format, given):
            click.echo(part)
    return 0


def _shown(results: "Results", number: int, format: str, chapters: dict[str, int]) -> Iterable[str]:
    game, record = results.plan.game, results.game(number)
    chapter = chapters.pop(game.chapter, None)
    if chapters or format not in ("text", "json", *game.replay_formats):
        flag = next(iter(chapters), f"format {format}")
        raise ArenaError(f"--{flag} belongs to another game: these results are of the {game.name} game")
    if format == "text":
        stage = f"stage {record.stage}, " if record.stage else ""
        title = f"Game {number} ({record.tournament}, {stage}deal {record.deal})"
        return game.replay(record, results.equipment, title, chapter)
    if chapter:
        raise ArenaError(f"--format {format} holds a whole game, so it cannot go with --{game.chapter}")
    if format == "json":
        return [json.dumps(record.exported())]
    return [game.replay_formats[format](record, results.equipment).removesuffix("\n")]


def _play_into(
    results: "Results",
    number: int,
    name: str | None,
    into: str,
    roster_file: Path | None,
    debug: bool,
    alone: bool,
    save: Path | None,
    format: str,
) -> int:
    import trio

    from arena.report.rerun import render_rerun
    from arena.stats.seated import seat_of, team_named
    from arena.terminal.messages import tell_user
    from arena.text import plural
    from arena.workbench.earlier_games import earlier_games
    from arena.workbench.rerun import rerun
    from arena.workbench.returning_bot import returning_bot

    record, name = results.game(number), team_named(results, name, "--as")
    seat_of(record, name)
    if save and save.exists() and not save.read_bytes().startswith(b"hello "):
        raise ArenaError(f"{save} exists and is not a saved input, so it was left alone. Choose another.")
    program = returning_bot(results, name, into, roster_file, debug=debug)
    if earlier := [] if alone else earlier_games(results, number, name):
        tell_user(
            f"First the {plural(len(earlier), 'game')} that its process had played; --alone skips that."
        )
    with machine_failures():
        found = trio.run(partial(rerun, results, earlier, record, name, program, debug=debug))
    if save and found.input_to_debug:
        save.write_bytes(found.input_to_debug)
    click.echo(render_rerun(found, format))
    return 1 if found.differences else 0
