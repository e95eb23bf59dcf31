from dataclasses import replace
from pathlib import Path

import click

from arena.cli._options import (
    chosen_settings,
    game_option,
    jobs_option,
    roster_option,
    seed_from,
    setting_options,
    text_or_json_option,
)


@click.command("tune")
@click.argument("bot")
@click.option(
    "--param",
    "typed_ranges",
    metavar="NAME=LOW..HIGH",
    multiple=True,
    required=True,
    help="A parameter to vary: 0..9 takes whole numbers, and 0.0..9.0 any. Give it once for each.",
)
@click.option("--field", metavar="BOT", multiple=True, required=True, help="An opponent; once for each.")
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(20, 10**7),
    default=2000,
    show_default=True,
    help="In all: three quarters search, and the rest confirm.",
)
@game_option()
@setting_options
@click.option("--seed", metavar="S", help="Of the deals and of the search.  [default: random, and then kept]")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where the finished games are kept.  [default: the cache]",
)
@jobs_option
@roster_option
@text_or_json_option
def command(
    bot: str,
    typed_ranges: tuple[str, ...],
    field: tuple[str, ...],
    games: int,
    game_name: str | None,
    seed: str | None,
    out: Path | None,
    jobs: int | None,
    roster_file: Path | None,
    format: str,
    **flags: int | None,
) -> None:
    """Search for a bot's best parameters, and confirm them on fresh deals.

    The bot reads each as ARENA_PARAM_<NAME> in its environment. After an interruption, the same command
    goes on.
    """
    from arena.config.named_bots import load_named_bots
    from arena.packaging.fields import param_variables
    from arena.report.tuning import render_tuning
    from arena.terminal.messages import tell_user
    from arena.workbench.ranges import read_ranges
    from arena.workbench.tuning import tune

    ranges, chosen_seed = read_ranges(typed_ranges), seed_from(seed)
    bots, roster = load_named_bots([bot, *field], roster_file, game_name)
    settings = chosen_settings(roster.game, len(bots), flags)
    roster = replace(roster, bots=tuple(bots))
    tuned, used_seed = tune(roster, settings, ranges, games, seed=chosen_seed, out=out, jobs=jobs)
    if tuned.no_effect:
        variables = " and ".join(param_variables(dict.fromkeys(tuned.best, "")))
        tell_user(f"warning: every choice played alike. Does the bot read {variables} from its environment?")
    key = "settings" if bots[0].builtin else "params"
    click.echo(render_tuning(tuned, roster.game.scoring.unit, used_seed, key, format))
