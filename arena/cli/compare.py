from dataclasses import replace
from math import isnan
from pathlib import Path

import click

from arena.cli._formats import format_option, print_rendered
from arena.cli._options import (
    chosen_settings,
    game_option,
    jobs_option,
    roster_option,
    seed_from,
    setting_options,
)
from arena.games import all_games
from arena.text import plural

_MARGINS = "; ".join(f"{game.name}: {game.scoring.margin:g} in {game.scoring.unit}" for game in all_games())


def _finite(_context: click.Context, _option: click.Parameter, number: float | None) -> float | None:
    if number is not None and isnan(number):  # a range lets "nan" through
        raise click.BadParameter("must be a number")
    return number


@click.command("compare", context_settings={"show_default": True})
@click.argument("new")
@click.argument("old")
@click.option(
    "--field",
    metavar="BOT",
    multiple=True,
    help="An opponent; give it once for each. NEW and OLD then take turns in one seat, and do not meet.",
)
@game_option()
@setting_options
@click.option(
    "--margin",
    metavar="POINTS",
    type=click.FloatRange(0, 1000),
    callback=_finite,
    help=f"A difference that is too small to matter.  [default: {_MARGINS}]",
)
@click.option(
    "--confidence",
    metavar="PERCENT",
    type=click.FloatRange(50, 99.9999),
    callback=_finite,
    default=95.0,
    help="How sure the verdict must be.",
)
@click.option(
    "--max-games", metavar="N", type=click.IntRange(2, 10**8), default=10_000, help="Give up after this many."
)
@click.option(
    "--require",
    type=click.Choice(["no-weaker", "stronger"], case_sensitive=False),
    default="no-weaker",
    help="What must be shown of NEW for exit status 0.",
)
@click.option("--seed", metavar="S", help="Play the deals of an earlier comparison.  [default: random]")
@jobs_option
@roster_option
@format_option
def command(
    new: str,
    old: str,
    field: tuple[str, ...],
    game_name: str | None,
    margin: float | None,
    confidence: float,
    max_games: int,
    require: str,
    seed: str | None,
    jobs: int | None,
    roster_file: Path | None,
    format: str,
    **flags: int | None,
) -> int:
    """Find out whether one bot is stronger than another, in as few games as that takes.

    The two play the same deals until NEW is shown stronger, weaker, or within the margin of OLD. Each is a
    folder, a source file, an archive, a git URL, a command in quotes or a built-in's name. The exit status
    is 1 if NEW is weaker, or may still be weaker by more than the margin.
    """
    from arena.config.named_bots import load_named_bots
    from arena.model.luck import random_seed
    from arena.report.comparison import difference_text, render_comparison, showing_progress
    from arena.run.comparison import named_apart, play_comparison
    from arena.stats.comparison import Comparison
    from arena.terminal.messages import tell_user

    chosen_seed = seed_from(seed)
    bots, roster = load_named_bots([new, old, *field], roster_file, game_name)
    game, roster = roster.game, replace(roster, bots=named_apart(bots))
    if len(field) >= (most := game.players[-1]):
        raise click.UsageError(f"a table seats {most}, so --field takes at most {plural(most - 1, 'bot')}")
    comparison = Comparison(
        [bot.name for bot in roster.bots],
        game,
        chosen_settings(game, max(2, 1 + len(field)), flags),
        random_seed() if chosen_seed is None else chosen_seed,
        game.scoring.margin if margin is None else margin,
        confidence / 100,
        game.scoring_with(roster.equipment.label),
    )
    try:
        with showing_progress(comparison) as tick:
            play_comparison(roster, comparison, max_games // 2, jobs, tick)
    except KeyboardInterrupt:
        if comparison.games:
            tell_user(f"Interrupted after {comparison.games:,} games, at {difference_text(comparison)}.")
        raise
    if seed is None:
        tell_user(f"For the same deals again: --seed {comparison.seed}")
    print_rendered(render_comparison(comparison, format))
    passed = comparison.test.verdict == "stronger" if require == "stronger" else comparison.no_weaker
    return 0 if passed else 1
