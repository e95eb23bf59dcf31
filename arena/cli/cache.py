import click

from arena.cli._options import text_or_json_option
from arena.text import plural, printable

_KINDS = {
    "snapshots": "copies of bots",
    "builds": "built bots",
    "environments": "Python packages",
    "engine": "the engines' code and tables",
    "sites": "sites' bots (not pruned: see `cache_size`)",
    "tuning": "games of `arena tune` (not pruned)",
}


@click.group("cache", invoke_without_command=True)
@text_or_json_option
@click.pass_context
def command(context: click.Context, format: str) -> None:
    """Show what the cache holds. It keeps itself under $ARENA_CACHE_SIZE, and `prune` empties it."""
    if context.invoked_subcommand:
        return
    import json

    from arena.packaging.cache_size import USUAL_CAP, cap, folder_size
    from arena.paths import cache_root
    from arena.reading.files import size_text
    from arena.terminal.grid import Grid

    folders = sorted(path for path in cache_root().glob("*") if path.is_dir())
    sizes = {path.name: int(min(folder_size(path), USUAL_CAP << 10)) for path in folders}
    total = sum(sizes.values())
    if format == "json":
        fields = {"folder": str(cache_root()), "bytes": total, "cap": cap(), "kinds": sizes}
        click.echo(json.dumps(fields, indent=2))
        return
    title = f"{cache_root()} holds {size_text(total)}. Its cap is {size_text(cap())}."
    rows = [(kind, _KINDS.get(kind, ""), size_text(size)) for kind, size in sizes.items()]
    click.echo(Grid(title, ["folder", "holds", "size"], rows).text() if rows else printable(title))


@command.command("prune")
@click.option(
    "--keep", metavar="SIZE", default="0", help="Keep this much of what was used last, such as 2GB."
)
def prune(keep: str) -> None:
    """Remove all that no running command uses. It is made again when it is needed."""
    from arena.packaging.cache_size import read_size, trim
    from arena.reading.files import size_text

    try:
        most = read_size(keep)
    except ValueError as error:
        raise click.UsageError(f"--keep {error}") from None
    removed = trim(most)
    click.echo(f"Removed {plural(len(removed), 'item')}, of {size_text(sum(each.size for each in removed))}.")
