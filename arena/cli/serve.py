from pathlib import Path

import click

from arena.cli._options import MAX_JOBS
from arena.local_page.options import read_bind


@click.command("serve")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--roster",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Replaces the site's copy.  [default: that copy, or else arena.yml in DIR or here, or the example]",
)
@click.option(
    "--bind",
    metavar="HOST:PORT",
    default="127.0.0.1:8000",
    show_default=True,
    callback=read_bind,
    help="Where to listen.",
)
@click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, MAX_JOBS),
    help="Matches played at once.  [default: what the cores and the memory allow]",
)
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
def command(
    folder: Path, roster: Path | None, bind: tuple[str, int], jobs: int | None, cluster: str | None
) -> None:
    """Run a contest site, with uploads, a live ladder and a final.

    DIR holds all of its state, and is made on first use. The same command goes on after any stop.
    """
    from arena.site.home import Home
    from arena.site.serving import serve

    serve(Home(folder.resolve()), roster, *bind, jobs, cluster)
