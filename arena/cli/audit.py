import shlex
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import click

from arena.cli._options import text_or_json_option
from arena.text import plural, printable

NO_PROOF = "This is no proof. Read the code and the games, and ask the authors, before you act on it."


@click.command("audit")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("more", metavar="[--against DIR...]", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--against",
    metavar="DIR...",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Also compare the source with that of the bots in these earlier runs.",
)
@text_or_json_option
def command(folder: Path, more: tuple[Path, ...], against: tuple[Path, ...], format: str) -> None:
    """Look for bots that are copies of each other, or that collude.

    A finding is a reason to look, and never a proof, so the exit status is 0 either way.
    """
    import json

    from arena.classroom.audit.auditing import audit
    from arena.store.reader import Results
    from arena.terminal.grid import wrapped
    from arena.terminal.progress import passing_bar

    if more and not against:
        raise click.UsageError("give one DIR to audit, and earlier ones after --against.")
    with ExitStack() as held:
        results, *earlier = (held.enter_context(Results(each)) for each in (folder, *against, *more))
        earlier = [each for each in earlier if each.path.resolve() != results.path.resolve()]
        with passing_bar(sum(results.played)) as advance:
            found, scope = audit(results, advance, earlier), plural(sum(results.played), "game")
    if format == "json":
        findings = [asdict(finding) | {"caution": NO_PROOF} for finding in found.findings]
        click.echo(json.dumps({"findings": findings, "notes": found.notes}, indent=2))
        return
    for finding in found.findings:
        click.echo(wrapped(f"Possible {finding.kind}: {', '.join(finding.bots)}"))
        click.echo(wrapped(f"{finding.evidence} {NO_PROOF}"))
        for game in finding.games:
            click.echo(printable(f"  arena replay {shlex.quote(str(folder))} {game}"))
        click.echo()
    summary = plural(len(found.findings), "finding") if found.findings else "No finding"
    click.echo("\n".join(map(wrapped, [f"{summary} in {scope}.", *found.notes])))
