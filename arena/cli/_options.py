"""Options that several commands share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from arena.errors import ArenaError
from arena.game import AnyGame
from arena.games import DEFAULT_GAME, GAMES, all_games
from arena.model.figures import RANKINGS

Command = TypeVar("Command", bound=Callable[..., Any])

MAX_JOBS = 1024

roster_option = click.option(
    "--roster",
    "roster_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Use this roster's game, word list, limits and sandbox. Its bots can then be given by name.",
)

jobs_option = click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help="Games played at once.  [default: what the cores and the memory allow]",
)

text_or_json_option = click.option(
    "--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text", show_default=True
)

rank_by_option = click.option(
    "--rank-by",
    type=click.Choice(RANKINGS, case_sensitive=False),
    help="What orders the standings.  [default: the roster's `rank_by`, or wins]",
)


def game_option(
    default: str = f"the roster's, the bot.yml's, or {DEFAULT_GAME}",
) -> Callable[[Command], Command]:
    choice = click.Choice(list(GAMES), case_sensitive=False)
    return click.option("--game", "game_name", type=choice, help=f"[default: {default}]")


def setting_options(command: Command) -> Command:
    """A flag for each setting of each game. The command takes them as `**settings`."""
    settings = {setting.name: (game, setting) for game in all_games() for setting in game.settings}
    for game, setting in reversed(settings.values()):
        command = click.option(
            f"--{setting.name}",
            metavar="N",
            type=click.IntRange(setting.low, setting.high),
            help=f"{setting.help}  [{game.name}; default: {setting.default}]",
        )(command)
    return command


def chosen_settings(game: AnyGame, players: int, flags: Mapping[str, int | None]) -> dict[str, int]:
    given = {name: value for name, value in flags.items() if value is not None}
    if players not in game.players:
        raise ArenaError(f"a game has {game.table_sizes} players, not {players}")
    settings = game.table_settings(players, given)
    if foreign := sorted(given.keys() - settings.keys()):
        raise ArenaError(f"--{foreign[0]} belongs to another game: the {game.name} game has no such setting")
    return settings


def seed_from(typed: str | None) -> int | None:
    from arena.config.keys import read_seed

    try:
        return None if typed is None else read_seed(typed)
    except ValueError as error:
        raise click.UsageError(f"--seed {error}") from None
