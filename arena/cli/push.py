from pathlib import Path

import click

from arena.text import printable


@click.command("push")
@click.argument("path", type=click.Path(path_type=Path, resolve_path=True))
@click.option("--site", metavar="URL", required=True, help="The contest site's address.")
@click.option(
    "--token",
    metavar="TOKEN",
    envvar="ARENA_TOKEN",
    required=True,
    show_envvar=True,
    help="From your team's page.",
)
def command(path: Path, site: str, token: str) -> int:
    """Upload a bot to a contest site, and follow its check.

    PATH is a folder, a source file or an archive. The status is 0 if the bot is accepted, and 1 if not.
    """
    from arena.site.push import Client, Refused, packed

    client = Client(site, token)
    try:
        sent = client.upload(*packed(path))
    except Refused as error:
        click.echo(f"Not accepted: {printable(str(error))}", err=True)
        return 1
    click.echo(printable(f"Uploaded as version {sent['version']}. Waiting for its check."), err=True)
    state = client.follow(sent["id"], lambda line: click.echo(printable(line)))
    verdicts = {
        "active": f"is on the ladder: {client.site}/",
        "replaced": "passed, but your team has chosen another since.",
        "rejected": "was rejected. Nothing has changed on the ladder.",
    }
    click.echo(printable(f"Version {state['version']} {verdicts[state['status']]}"))
    return int(state["status"] == "rejected")
