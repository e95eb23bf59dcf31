"""A whole search: checked, kept on disk as it goes, and shown with its progress."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from arena.config.named_bots import distinct
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.model.settings import Settings
from arena.paths import cache_root
from arena.reading.suggest import quoted, suggestion
from arena.run.preparation import prepare_bots
from arena.store.writer import locked
from arena.terminal.messages import tell_user
from arena.terminal.progress import progress
from arena.workbench.ranges import Range
from arena.workbench.search import Tuned, search
from arena.workbench.trials import Trials, setup_digest

FILE_NAME = "tuning.sqlite"


def tune(
    roster: Roster,
    settings: Settings,
    ranges: Sequence[Range],
    games: int,
    *,
    seed: int | None,
    out: Path | None,
    jobs: int | None,
) -> tuple[Tuned, int]:
    """The roster's first bot is the one to tune, and the others are the field. Returns the seed too."""
    names = distinct([bot.name for bot in roster.bots])
    roster = replace(roster, bots=tuple(replace(b, name=n) for b, n in zip(roster.bots, names, strict=True)))
    _check_settings(roster, ranges)
    private = [out.resolve()] if out else []
    prepared = prepare_bots(roster, private=private)
    prepared.require_all()
    tell_user(f"Sandbox: {prepared.sandbox.summary}")
    setup = setup_digest(roster, settings, private)
    folder = out or cache_root() / "tuning" / f"{setup[:32]}-{'' if seed is None else seed}"
    with locked(folder), _opened(folder / FILE_NAME) as database:
        trials = Trials(roster, settings, database, private, jobs)
        if kept := trials.begin(setup, seed):
            tell_user(
                f"Going on: {kept:,} games of an earlier search are kept. --seed starts one on other deals."
            )
        try:
            with progress(games, 0) as trials.advance:
                return search(ranges, games, trials.seed, trials.play), trials.seed
        except KeyboardInterrupt:
            tell_user("Interrupted. The finished games are kept, and the same command goes on.")
            raise


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield database
    except sqlite3.Error as error:
        raise ArenaError(f"cannot keep the search in {path}: {error}") from error


def _check_settings(roster: Roster, ranges: Sequence[Range]) -> None:
    """A built-in has `settings` where other bots have parameters."""
    if (name := roster.bots[0].builtin) is None:
        return
    options = {key: each for key, each in roster.game.builtins[name].options.items() if each.kind is not bool}
    for each in ranges:
        if (option := options.get(each.name)) is None:
            hint = suggestion(each.name, options) if options else "It has none to tune."
            raise ArenaError(f"`{name}` has no setting {quoted(each.name)}. {hint}")
        low, high = option.minimum or 0, option.maximum or each.high
        if each.low < low or each.high > high or (option.kind is int and not each.whole):
            numbers = "whole numbers" if option.kind is int else "numbers"
            raise ArenaError(f"--param {each.name}: `{name}` takes {numbers} from {low:g} to {high:g}")
