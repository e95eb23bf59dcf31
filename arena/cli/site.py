import json
from pathlib import Path

import click

from arena.text import printable

_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, resolve_path=True))


@click.group("site")
def command() -> None:
    """Look after a contest site's folder, whether or not `arena serve` is running."""


@command.command("add-team")
@_folder
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--format", type=click.Choice(("text", "json"), case_sensitive=False), default="text", show_default=True
)
def add_team(folder: Path, names: tuple[str, ...], format: str) -> None:
    """Add teams, and print each one's link and token."""
    from arena.site.home import Home
    from arena.site.startup import opened

    home = Home(folder)
    if not home.secret.exists():
        home.create()
        click.echo(printable(f"Made a new site in {folder}."), err=True)
    with opened(home):
        from arena.site.accounts import add_teams, link_for, renew_token
        from arena.site.models import Contest

        address = Contest.objects.get().address
        added = [
            {"team": team.name, "token": renew_token(team), "link": address + link_for(team.account)}
            for team in add_teams([(name, "") for name in names])
        ]
    if format == "json":
        click.echo(json.dumps(added, indent=2))
    else:
        click.echo("\n".join("{team}\n  link   {link}\n  token  {token}".format(**team) for team in added))


@command.command("link")
@_folder
def link(folder: Path) -> None:
    """Print a link at which the organiser chooses a new password."""
    from arena.site.home import Home
    from arena.site.startup import opened

    with opened(Home(folder)):
        from arena.site.accounts import link_for, organiser
        from arena.site.models import Contest

        click.echo(Contest.objects.get().address + link_for(organiser()))


@command.command("backup")
@_folder
@click.argument("target", metavar="COPY", type=click.Path(path_type=Path, resolve_path=True))
def backup(folder: Path, target: Path) -> None:
    """Copy the site, as it is at one moment, into a new folder."""
    from arena.site.backup import back_up
    from arena.site.home import Home

    back_up(Home(folder), target)
    click.echo(printable(f"Backed up to {target}."))


@command.command("restore")
@click.argument("folder", metavar="COPY", type=click.Path(path_type=Path, resolve_path=True))
@click.argument("address")
def restore(folder: Path, address: str) -> None:
    """Load the backup of a site on PostgreSQL into the empty database at ADDRESS."""
    from arena.site import backup
    from arena.site.home import Home

    if not address.startswith(("postgresql://", "postgres://")):
        raise click.BadParameter("it must be like postgresql://user:password@host/name", param_hint="ADDRESS")
    backup.restore(Home(folder), address)
    click.echo(printable(f"Restored. To go on from there: arena serve {folder}"))


@command.command("check")
@_folder
def check(folder: Path) -> int:
    """Run Django's deployment check on the site's settings."""
    from django.core.management import call_command
    from django.core.management.base import SystemCheckError

    from arena.site.home import Home
    from arena.site.startup import set_up_django

    set_up_django(Home(folder))
    try:
        call_command("check", deploy=True, fail_level="WARNING")
    except SystemCheckError as findings:
        click.echo(
            f"{findings}\nBehind a proxy with TLS, give its address as `url` under `site:` in the roster."
        )
        return 1
    return 0
