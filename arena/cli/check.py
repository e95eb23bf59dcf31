from dataclasses import replace
from pathlib import Path

import click

from arena.cli._options import game_option, roster_option
from arena.text import printable


@click.command("check")
@click.argument("bot")
@roster_option
@game_option()
def command(bot: str, roster_file: Path | None, game_name: str | None) -> int:
    """Build a bot, and play it through the hard cases of the game in the real sandbox.

    BOT is a folder, a source file, an archive, a git URL, a command in quotes or a built-in's name. The
    exit status is 1 if a check fails. `arena submit` makes the same checks.
    """
    from arena.check import check_bot
    from arena.config.named_bots import load_named_bots
    from arena.report.checklist import render_finding, render_verdict

    (spec,), roster = load_named_bots([bot], roster_file, game_name)
    move = roster.game.requests[0].verb
    limits = f"{spec.limits.startup_time:g} s to start and {spec.limits.move_time:g} s for a {move}"
    click.echo(f"Checking {printable(spec.name)}, which has {limits}.", err=True)
    spec = replace(spec, own_packages_only=True)
    checkup = check_bot(spec, roster, lambda finding: click.echo(render_finding(finding)))
    click.echo(render_verdict(checkup))
    return 0 if checkup.passed else 1
