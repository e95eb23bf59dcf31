from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli._options import MAX_JOBS, text_or_json_option
from arena.errors import ArenaError, MachineError
from arena.text import plural, printable

if TYPE_CHECKING:
    from arena.submit.course.intake import Intake
    from arena.submit.rows import Row
    from arena.submit.submitter import Receipt, Submitter

_Say = Callable[[str], None]
_ONE_NAME = "--name is for one submission, and cannot go with --name-from-path."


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
@click.option(
    "--people",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="For a download: the course system's CSV of students, for their ids, groups and lateness.",
)
@click.option("--regroup", is_flag=True, help="For a download: accept that groups have split or merged.")
@click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help="A download's hand-ins checked at once.  [default: what the cores and the memory allow]",
)
@text_or_json_option
def command(
    sources: tuple[str, ...],
    roster: Path,
    replace: bool,
    name: str | None,
    name_from_path: bool,
    people: Path | None,
    regroup: bool,
    jobs: int | None,
    format: str,
) -> int:
    """Check bots, and add those that pass to a roster.

    Each PATH is a folder, a source file, a zip or tar archive, or a git URL (URL#REF picks a branch,
    tag or commit). It may also be the bulk download of Canvas, Moodle or Gradescope: the zip file, its
    folder or its files. Bots are copied into bots/ beside the roster. One that fails changes nothing.
    """
    from tempfile import TemporaryDirectory

    from arena.model.class_sheet import read_students
    from arena.reading.sheet import read_sheet
    from arena.submit.course.download import read_download
    from arena.submit.course.intake import Intake
    from arena.submit.entering import locked
    from arena.submit.rows import exit_status, rows_as_json
    from arena.submit.submitter import Submitter, seating_warnings, writable_roster

    if name is not None:
        name = _checked_name(name, alone=not name_from_path)
    roster, say = writable_roster(roster), partial(click.echo, err=format == "json")
    students = read_students(read_sheet(people)) if people else []
    rows = []
    with TemporaryDirectory(prefix="arena-submit-") as scratch:
        download = read_download(sources, Path(scratch).resolve())
        if name and len(download.others) + bool(download.hand_ins) > 1:
            raise click.UsageError(_ONE_NAME)
        if (people or regroup) and not download.hand_ins:
            raise click.UsageError("--people and --regroup are for a course system's download.")
        _warn(download.warnings)
        if download.hand_ins:
            with locked(roster):
                flags = {"replacing": replace, "regroup": regroup, "name_from_path": name_from_path}
                intake = Intake(roster, download.hand_ins, students, name=name, **flags)
                rows = _take_in(intake, jobs, say, whole_class=not name)
        elif not download.others:
            raise ArenaError("the download holds no hand-ins")
    if download.others:
        submitter = Submitter(roster, download.others, replacing=replace, name_from_path=name_from_path)
        rows += _submit_each(submitter, download.others, name, say)
    _warn(seating_warnings(roster))
    if format == "json":
        click.echo(rows_as_json(rows))
    return exit_status(rows)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"warning: {printable(warning)}", err=True)


def _take_in(intake: "Intake", jobs: int | None, say: _Say, whole_class: bool) -> list["Row"]:
    from arena.report.checklist import render_finding
    from arena.submit.rows import in_reading_order, rows_as_text
    from arena.terminal.progress import progress

    rows = []
    click.echo(f"Checking {plural(len(intake.claims), 'hand-in')}", err=True)
    try:
        with progress(len(intake.claims), 0, "hand-ins") as advance, closing(intake.take_in(jobs)) as taken:
            for row in taken:
                rows.append(row)
                advance(1)
    except KeyboardInterrupt:
        click.echo("Interrupted. Those that passed are in: give the same command to go on.", err=True)
        raise
    rows = in_reading_order(
        [*rows, *(row for row in intake.absent() if whole_class or row.status != "missing")]
    )
    for row in rows:
        _warn(f"{row.whose}: {warning}" for warning in row.warnings)
        if row.checkup:
            failed = (render_finding(each) for each in row.checkup.findings if each.verdict == "failed")
            say(f"{printable(row.whose)}:\n{next(failed).rstrip()}\n")
    say(rows_as_text(rows))
    _warn(intake.cautions())
    return rows


def _submit_each(submitter: "Submitter", sources: list[str], name: str | None, say: _Say) -> list["Row"]:
    from arena.packaging.submission.git import without_credentials
    from arena.reading.files import shown
    from arena.submit.rows import Row

    rows = []
    for source in sources:
        label = printable(without_credentials(source))
        click.echo(f"Checking {label}", err=True)
        try:
            receipt = submitter.submit(source, name)
        except MachineError:
            raise
        except ArenaError as error:
            click.echo(f"error: {label}: {printable(str(error), keep_lines=True)}", err=True)
            rows.append(Row(None, "refused", reason=str(error), source=label))
            continue
        say(_describe(receipt, label))
        _warn(f"{label}: {warning}" for warning in receipt.warnings if receipt.folder)
        status = {"added": "new", "failed": "broken"}.get(receipt.outcome, receipt.outcome)
        rows.append(Row(receipt.name, status, submitter.people_of(receipt.name), source=label))

    if len(sources) > 1:
        causes = {"refused": "refused", "broken": "failed its check"}
        left_out = [f"{row.source} ({causes[row.status]})" for row in rows if row.status in causes]
        entered = f"{len(sources) - len(left_out):,} of {plural(len(sources), 'submission')}"
        say(f"\n{entered} now in {printable(shown(submitter.roster))}.")
        for submission in left_out:
            say(f"Left out: {submission}")
    return rows


def _checked_name(name: str, alone: bool) -> str:
    from arena.packaging.fields import MAX_NAME, read_name

    if not alone:
        raise click.UsageError(_ONE_NAME)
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
