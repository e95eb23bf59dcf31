from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError
from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.model import Model


@click.command("train")
@click.option(
    "--out",
    metavar="FILE",
    type=options.FILE,
    default="leaves.csv",
    show_default=True,
    help="For the leaves. The model is kept beside it, as .model.json.",
)
@click.option(
    "--rounds",
    metavar="N",
    type=click.IntRange(1, 1000),
    default=8,
    show_default=True,
    help="In all. Each plays with the leaves of the one before.",
)
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, 10**7),
    default=30_000,
    show_default=True,
    help="In a round.",
)
@options.seed_option
@options.jobs_option
@wordlist_options
@options.format_option
def command(
    out: Path, rounds: int, games: int, seed: int, jobs: int, wordlist: WordlistOption, format: str
) -> None:
    """Learn better leaves than those of first use, from more self-play.

    The model is saved after each round, and the same command goes on from there. Give the result to the other
    commands, or to `arena words add`, as --leaves.
    """
    from arena.games.crossword.commands.leaves import write_leaves
    from arena.games.crossword.commands.showing import echo_json, echo_text
    from arena.games.crossword.engine.codes import core_for
    from arena.games.crossword.engine.leaves import expanded
    from arena.games.crossword.engine.model import Model
    from arena.games.crossword.engine.prepare import load_tables
    from arena.games.crossword.engine.training import train_round
    from arena.games.crossword.rules import WORD_RULES
    from arena.terminal.progress import progress

    lexicon, saved = wordlist.load(WORD_RULES), out.parent / f"{out.stem}.model.json"
    core = core_for(lexicon.rules)
    model = _model_so_far(out, saved, Model.untrained(core, lexicon.digest, seed))
    tables, played = load_tables(lexicon), sum(model.games)
    if model.games:
        click.echo(f"Going on from round {len(model.games)}", err=True)
    with progress(played + games * max(0, rounds - len(model.games)), played) as advance:
        while len(model.games) < rounds:
            model = train_round(core, model, tables, games, jobs, advance)
            draft = saved.with_suffix(".draft")
            draft.write_text(model.text())
            draft.replace(saved)
    write_leaves(expanded(core, model, tables), out)
    if format == "json":
        echo_json(
            {"leaves": str(out), "model": str(saved), "rounds": len(model.games), "games": sum(model.games)}
        )
    else:
        echo_text(f"Learnt from {sum(model.games):,} games. To use the leaves, add: --leaves {out}")


def _model_so_far(out: Path, saved: Path, untrained: "Model") -> "Model":
    from arena.games.crossword.engine.model import read_model
    from arena.reading.files import no_such_path, shown

    if not out.parent.is_dir():
        raise ArenaError(f"--out: {no_such_path(out.absolute().parent)}")
    if not saved.exists():
        if out.exists():
            raise ArenaError(f"{shown(out)} exists, and is not from a training. Give another --out.")
        return untrained
    try:
        model = read_model(saved)
    except (ValueError, TypeError):
        raise ArenaError(
            f"{shown(saved)} is not a model of leaves. Remove it, or give another --out."
        ) from None
    differences = {
        "another word list": model.wordlist != untrained.wordlist,
        "other rules": (model.rules, len(model.weights)) != (untrained.rules, len(untrained.weights)),
        f"another --seed, {model.seed}": model.seed != untrained.seed,
    }
    if other := next(filter(differences.get, differences), None):
        raise ArenaError(f"{shown(saved)} was trained with {other}. Give another --out to begin anew.")
    return model
