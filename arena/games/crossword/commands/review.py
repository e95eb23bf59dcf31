from pathlib import Path

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

ITERATIONS = 4000


@click.command("review")
@click.argument("path", metavar="FILE | DIR", type=options.FILE)
@click.argument("game", metavar="[GAME]", type=int, required=False)
@click.option(
    "--iterations",
    metavar="N",
    type=click.IntRange(0, 100_000),
    default=ITERATIONS,
    show_default=True,
    help="The most draws for a turn that stays in doubt. 0 is the kibitzer alone.",
)
@options.seed_option
@options.jobs_option
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    path: Path,
    game: int | None,
    iterations: int,
    seed: int,
    jobs: int,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Judge each turn by the chance to win, and say why.

    The game is a GCG FILE, or a folder of results and the number of a GAME in it.
    """
    from tqdm import tqdm

    from arena.games.crossword.commands.review_views import show_game
    from arena.games.crossword.commands.showing import echo_json
    from arena.games.crossword.commands.sources import read_game
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.engine.turn_facts import turn_facts
    from arena.games.crossword.engine.turn_verdicts import Reviewer

    history, lexicon = read_game(path, game, wordlist, stored=game is not None or path.is_dir())
    judged = Reviewer(load_kibitzer(lexicon, leaves), iterations, seed, jobs).verdicts(history.moments)
    verdicts = tqdm(judged, total=len(history.moments), unit=" turns", leave=False, disable=None, delay=1)
    turns = [turn_facts(turn, verdict, history, lexicon) for turn, verdict in enumerate(verdicts, start=1)]
    reviewed = {"players": history.players, "totals": history.totals, "turns": turns}
    echo_json(reviewed) if format == "json" else show_game(reviewed, lexicon.name)
