from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError, MachineError
from arena.text import plural, printable

if TYPE_CHECKING:
    from arena.submit.submitter import Receipt


@click.command("submit")
@click.argument("sources", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--roster",
    metavar="FILE",
    type=click.Path(path_type=Path),
    default="arena.yml",
    show_default=True,
    help="The roster to add to.",
)
@click.option("--replace", is_flag=True, help="Enter a new version of a bot. The old one's files are kept.")
@click.option("--name", metavar="NAME", help="Enter the bot under this name.")
@click.option(
    "--name-from-path", is_flag=True, help="Name each bot after its file or folder, not by its bot.yml."
)
def command(
    sources: tuple[str, ...], roster: Path, replace: bool, name: str | None, name_from_path: bool
) -> int:
    """Check bots, and add those that pass to a roster.

    Each PATH is a folder, a source file, a zip or tar archive, or a git URL (URL#REF picks a branch,
    tag or commit). It is copied into bots/ beside the roster. A submission that fails changes nothing.
    """
    from arena.packaging.submission.git import without_credentials
    from arena.reading.files import shown
    from arena.submit.submitter import Submitter

    if name is not None:
        name = _checked_name(name, alone=len(sources) == 1 and not name_from_path)
    submitter = Submitter(roster, sources, replacing=replace, name_from_path=name_from_path)
    left_out, status = [], 0
    for source in sources:
        label = printable(without_credentials(source))
        click.echo(f"Checking {label}", err=True)
        try:
            receipt = submitter.submit(source, name)
        except MachineError:
            raise
        except ArenaError as error:
            click.echo(f"error: {label}: {printable(str(error), keep_lines=True)}", err=True)
            left_out.append(f"{label} (refused)")
            status = 2
            continue
        click.echo(_describe(receipt, label))
        for warning in receipt.warnings:
            click.echo(f"warning: {label}: {printable(warning)}", err=True)
        if receipt.outcome == "failed":
            left_out.append(f"{label} (failed its check)")
            status = max(status, 1)

    if len(sources) > 1:
        entered = f"{len(sources) - len(left_out):,} of {plural(len(sources), 'submission')}"
        click.echo(f"\n{entered} now in {printable(shown(submitter.roster))}.")
        for submission in left_out:
            click.echo(f"Left out: {submission}")
    for warning in submitter.warnings():
        click.echo(f"warning: {printable(warning)}", err=True)
    return status


def _checked_name(name: str, alone: bool) -> str:
    from arena.packaging.fields import MAX_NAME, read_name

    if not alone:
        raise click.UsageError("--name is for one submission, and cannot go with --name-from-path.")
    try:
        return read_name(name.encode(errors="surrogateescape").decode(errors="replace"))
    except ValueError:
        raise click.UsageError(f"--name must have 1 to {MAX_NAME} characters.") from None


def _describe(receipt: "Receipt", label: str) -> str:
    from arena.reading.files import shown
    from arena.report.checklist import render_checkup

    if receipt.folder is None:
        assert receipt.checkup
        return f"{render_checkup(receipt.checkup)}\nNot added: {label} failed its check."
    commit = f", commit {receipt.commit[:12]}" if receipt.commit else ""
    bot = f"{receipt.name} ({shown(receipt.folder)}{commit})"
    if receipt.outcome == "unchanged":
        return printable(f"Unchanged: {bot} already has these files.")
    kept = f" The old version stays in {shown(receipt.old_folder)}." if receipt.old_folder else ""
    moved = f" It came from {receipt.old_origin.shown}." if receipt.old_origin else ""
    return printable(f"{receipt.outcome.capitalize()} {bot}.{kept}{moved}")
