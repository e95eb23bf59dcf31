import shlex
from dataclasses import asdict
from pathlib import Path

import click

from arena.cli._options import text_or_json_option
from arena.text import plural, printable

NO_PROOF = "This is no proof. Read the code and the games, and ask the authors, before you act on it."


@click.command("audit")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@text_or_json_option
def command(folder: Path, format: str) -> None:
    """Look for bots that are copies of each other, or that collude.

    A finding is a reason to look, and never a proof, so the exit status is 0 either way.
    """
    import json

    from arena.classroom.audit.auditing import audit
    from arena.store.reader import Results
    from arena.terminal.grid import wrapped
    from arena.terminal.progress import passing_bar

    with Results(folder) as results, passing_bar(sum(results.played)) as advance:
        found, scope = audit(results, advance), plural(sum(results.played), "game")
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
