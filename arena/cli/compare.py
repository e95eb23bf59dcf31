from dataclasses import replace
from math import isnan
from pathlib import Path

import click

from arena.cli.check import roster_option
from arena.cli.run import MAX_JOBS
from arena.cli.table import FORMATS
from arena.games.auction.rules import MAX_PLAYERS, MAX_ROUNDS, Rules
from arena.games.auction.tiles import RACK_SIZE


def _finite(_context: click.Context, _option: click.Parameter, number: float) -> float:
    if isnan(number):  # a range lets "nan" through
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
@click.option(
    "--hidden", metavar="N", type=click.IntRange(0, RACK_SIZE), default=3, help="Concealed letters."
)
@click.option("--rounds", metavar="N", type=click.IntRange(1, MAX_ROUNDS), default=10, help="Rounds a game.")
@click.option(
    "--margin",
    metavar="POINTS",
    type=click.FloatRange(0, 1000),
    callback=_finite,
    default=1.0,
    help="A difference in points a round that is too small to matter.",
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
@click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help="Games played at once.  [default: what the cores and the memory allow]",
)
@roster_option
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), default="text")
def command(
    new: str,
    old: str,
    field: tuple[str, ...],
    hidden: int,
    rounds: int,
    margin: float,
    confidence: float,
    max_games: int,
    require: str,
    seed: str | None,
    jobs: int | None,
    roster_file: Path | None,
    format: str,
) -> int:
    """Find out whether one bot is stronger than another, in as few games as that takes.

    The two play the same deals until NEW is shown stronger, weaker, or within the margin of OLD. Each is a
    folder, a source file, a command in quotes or a built-in's name. The exit status is 1 if NEW is weaker,
    or may still be weaker by more than the margin.
    """
    from arena.config.keys import read_seed
    from arena.config.named_bots import load_named_bots
    from arena.model.luck import random_seed
    from arena.report.comparison import difference_text, render_comparison, showing_progress
    from arena.run.comparison import named_apart, play_comparison
    from arena.run.preparation import tell_user
    from arena.stats.comparison import Comparison

    if len(field) >= MAX_PLAYERS:
        raise click.UsageError(
            f"a table seats {MAX_PLAYERS}, so --field takes at most {MAX_PLAYERS - 1} bots"
        )
    try:
        chosen_seed = random_seed() if seed is None else read_seed(seed)
    except ValueError as error:
        raise click.UsageError(f"--seed {error}") from None
    bots, roster = load_named_bots([new, old, *field], roster_file)
    roster = replace(roster, bots=named_apart(bots))
    rules = Rules(max(2, 1 + len(field)), hidden, rounds)
    comparison = Comparison([bot.name for bot in roster.bots], rules, chosen_seed, margin, confidence / 100)
    try:
        with showing_progress(comparison) as tick:
            play_comparison(roster, comparison, max_games // 2, jobs, tick)
    except KeyboardInterrupt:
        if comparison.games:
            tell_user(f"Interrupted after {comparison.games:,} games, at {difference_text(comparison)}.")
        raise
    if seed is None:
        tell_user(f"For the same deals again: --seed {chosen_seed}")
    click.echo(render_comparison(comparison, format))
    passed = comparison.test.verdict == "stronger" if require == "stronger" else comparison.no_weaker
    return 0 if passed else 1
