from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options
from arena.paths import DATABASE
from arena.reading.files import exists

if TYPE_CHECKING:
    from arena.games.crossword.engine.history import History
    from arena.games.words.lexicon import Lexicon

ITERATIONS = 4000


@click.command("review")
@click.argument("paths", metavar="FILE... | FOLDER | DIR GAME", type=options.FILE, nargs=-1, required=True)
@click.option("--player", metavar="NAME", help="Whose games these are.  [default: the name in most]")
@click.option("--out", metavar="FILE", type=options.FILE, help="Write one HTML report, which works offline.")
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
    paths: tuple[Path, ...],
    player: str | None,
    out: Path | None,
    iterations: int,
    seed: int,
    jobs: int,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Judge each turn by the chance to win, and say why.

    A game is a GCG FILE, or a DIR of results and the number of a GAME in it. Several files, or a FOLDER of
    them, are one player's games. Their reviews are kept, so a run that is stopped goes on where it was.
    """
    from arena.games.crossword.commands import review_many, review_views
    from arena.games.crossword.commands.showing import echo_json
    from arena.games.crossword.season.kept_reviews import KeptReviews

    path, game = paths[0], _game_number(paths)
    stored = game is not None or exists(path / DATABASE)
    if stored and (player or out):
        raise click.UsageError(
            "--player and --out go with GCG files. For a run, use `arena report --verdicts`."
        )
    if stored or not (len(paths) > 1 or path.is_dir() or player or out):
        from arena.games.crossword.commands.sources import read_game

        history, lexicon = read_game(path, game, wordlist, stored=stored)
        reviewed = _reviewed(history, lexicon, leaves, iterations, seed, jobs)
        echo_json(reviewed) if format == "json" else review_views.show_game(reviewed, lexicon.name)
        return
    if out:
        from arena.local_page.offline import refuse_other_files

        refuse_other_files(out)
    reviewed, lexicon = review_many.review_many(
        paths, player, wordlist, lambda lexicon: KeptReviews(lexicon, leaves, iterations, seed, jobs)
    )
    echo_json(reviewed) if format == "json" else review_many.show_many(reviewed)
    if out:
        review_many.write_report(out, reviewed, lexicon)


def _game_number(paths: tuple[Path, ...]) -> int | None:
    """A file may have a number for its name too."""
    if (
        len(paths) == 2
        and (exists(paths[0] / DATABASE) or not exists(paths[1]))
        and str(paths[1]).isdecimal()
    ):
        return int(str(paths[1]))
    return None


def _reviewed(
    history: "History", lexicon: "Lexicon", leaves: Path | None, iterations: int, seed: int, jobs: int
) -> dict[str, Any]:
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.engine.turn_facts import turn_facts
    from arena.games.crossword.engine.turn_verdicts import Reviewer
    from arena.terminal.progress import progress

    reviewer, turns = Reviewer(load_kibitzer(lexicon, leaves), iterations, seed, jobs), []
    with progress(len(history.moments), 0, "turns") as advance:
        for turn, verdict in enumerate(reviewer.verdicts(history.moments), start=1):
            turns.append(turn_facts(turn, verdict, history, lexicon))
            advance(1)
    return {"players": history.players, "totals": history.totals, "turns": turns}
