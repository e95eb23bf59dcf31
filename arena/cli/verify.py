from itertools import islice
from pathlib import Path

import click

SHOWN = 20


@click.command("verify")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--seed-hash", "published", metavar="HASH", help="The hash that was published before play.")
def command(folder: Path, published: str | None) -> int:
    """Referee every stored game again from the seed and the recorded replies, without running a bot."""
    from arena.model.luck import seed_hash
    from arena.run.verify import discrepancies
    from arena.store.reader import Results
    from arena.text import plural, printable

    with Results(folder) as results:
        stored_hash, played, planned = seed_hash(results.plan.seed), sum(results.played), results.plan.games
        click.echo(f"Seed's SHA-256: {stored_hash}")
        found = discrepancies(results)
        problems = list(islice(found, SHOWN))
        if published is not None and published.strip().lower() != stored_hash:
            problems.insert(0, "the stored seed is not the one whose hash was published")
        count = len(problems) + sum(1 for _ in found)
    for problem in problems:
        click.echo(printable(problem))
    if count:
        click.echo(f"FAILED: {plural(count, 'problem')} in {plural(played, 'game')}")
        return 1
    click.echo(f"Verified {plural(played, 'game')}: every seating, draw, move and score follows.")
    if played < planned:
        click.echo(f"The run is not complete: {planned - played:,} of its {planned:,} games are not stored.")
    return 0
