from itertools import islice
from pathlib import Path

import click

from arena.cli._options import game_option
from arena.errors import ArenaError
from arena.game import Game
from arena.games import GAMES, game_named, installed_games

SHOWN = 20


@click.command("verify")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--seed-hash", "published", metavar="HASH", help="The hash that was published before play.")
@game_option("that of the results, unless it came from a file")
def command(folder: Path, published: str | None, game_name: str | None) -> int:
    """Referee every stored game again from the seed and the recorded replies, without running a bot."""
    from arena.model.luck import seed_hash
    from arena.run.verify import discrepancies
    from arena.store.reader import Results
    from arena.text import plural, printable

    with Results(folder) as results:
        rules = _with_rules(results.plan.game, game_name)
        stored_hash, played, planned = seed_hash(results.plan.seed), sum(results.played), results.plan.games
        click.echo(f"Seed's SHA-256: {stored_hash}")
        paired = "pairing, " if any(table.draw for table in results.plan.tables) else ""
        found = discrepancies(results, rules)
        problems = list(islice(found, SHOWN))
        if published is not None and published.strip().lower() != stored_hash:
            problems.insert(0, "the stored seed is not the one whose hash was published")
        count = len(problems) + sum(1 for _ in found)
    for problem in problems:
        click.echo(printable(problem))
    if count:
        click.echo(f"FAILED: {plural(count, 'problem')} in {plural(played, 'game')}")
        return 1
    click.echo(f"Verified {plural(played, 'game')}: every {paired}seating, draw, move and score follows.")
    if played < planned:
        click.echo(f"The run is not complete: {planned - played:,} of its {planned:,} games are not stored.")
    return 0


def _with_rules(stored: Game, named: str | None) -> Game:
    if not named and stored.name not in (*GAMES, *installed_games()):
        raise ArenaError(f"these results do not hold the rules of {stored.name}. Give its file with --game.")
    game = game_named(named or stored.name)
    if game != stored:
        raise ArenaError(
            f"{named or stored.name} is not the {stored.name} game that these results were played by"
        )
    return game
