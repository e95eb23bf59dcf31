import json
import sys
from pathlib import Path

import click


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Print every stored game as JSON Lines, in schedule order."""
    from arena.store.reader import Results

    with Results(folder) as results:
        for record in results.games():
            sys.stdout.write(json.dumps(record.exported()) + "\n")
    sys.stdout.flush()
