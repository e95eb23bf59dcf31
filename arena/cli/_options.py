"""Options that several commands share."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from arena.errors import ArenaError
from arena.game import Game
from arena.games import DEFAULT_GAME, GAMES, all_games
from arena.model.figures import RANKINGS
from arena.model.settings import OPENING

if TYPE_CHECKING:
    from arena.config.roster import Roster

Command = TypeVar("Command", bound=Callable[..., Any])

MAX_JOBS = 1024

roster_option = click.option(
    "--roster",
    "roster_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Use this roster's game, rules, limits and sandbox. Its bots can then be given by name.",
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
    games = f"{', '.join(GAMES)}, a game's file, or an installed game."
    return click.option("--game", "game_name", metavar="GAME", help=f"{games}  [default: {default}]")


def setting_options(command: Command) -> Command:
    """A flag for each setting of each shipped game, and one for any. The command takes them as `**flags`."""
    any_setting = "Any setting of the game, as a tournament's key; give it once for each."
    command = click.option("--set", metavar="NAME=VALUE", multiple=True, help=any_setting)(command)
    settings = {each.name: (f"{game.name}; ", each) for game in all_games() for each in game.settings}
    for whose, setting in [("", OPENING), *reversed(settings.values())]:
        command = click.option(
            f"--{setting.name}",
            metavar="N",
            type=click.IntRange(setting.values[0], setting.values[-1]),
            help=f"{setting.help}  [{whose}default: {setting.default}]",
        )(command)
    return command


def equipment_options(command: Command) -> Command:
    """The flags that choose a shipped game's equipment. The command takes them among its `**flags`."""
    for key, (takes, about) in reversed(_equipment_flags().items()):
        command = click.option(f"--{key.replace('_', '-')}", metavar=takes, help=about)(command)
    return command


def with_chosen_equipment(roster: "Roster", flags: dict[str, Any]) -> "Roster":
    """Takes those flags out of `flags`."""
    given = {key: value for key in _equipment_flags() if (value := flags.pop(key)) is not None}
    for key in given:
        flag = f"--{key.replace('_', '-')}"
        if key not in roster.game.equipment_flags:
            raise ArenaError(
                f"{flag} belongs to another game: the {roster.game.name} game has no such setting"
            )
        if roster.path:
            raise ArenaError(f"{flag} cannot go with --roster. Set `{key}` in the roster.")
    return replace(roster, equipment=roster.game.equipment_from_flags(given)) if given else roster


def _equipment_flags() -> dict[str, tuple[str, str]]:
    return {key: flag for game in all_games() for key, flag in game.equipment_flags.items()}


def chosen_settings(game: Game, players: int, flags: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in flags.items() if name != "set" and value is not None}
    if foreign := sorted(given.keys() - {setting.name for setting in game.choices}):
        raise ArenaError(f"--{foreign[0]} belongs to another game: the {game.name} game has no such setting")
    return game.read_settings(players, given | dict(pair.partition("=")[::2] for pair in flags["set"]))


def seed_from(typed: str | None) -> int | None:
    from arena.config.keys import read_seed

    try:
        return None if typed is None else read_seed(typed)
    except ValueError as error:
        raise click.UsageError(f"--seed {error}") from None
