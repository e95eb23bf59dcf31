"""Bots that are named on the command line, under the default settings or a roster's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.roster import Roster
from arena.config.roster_file import load_draft
from arena.packaging.locate import locate_bot
from arena.packaging.spec import BotSpec, Limits
from arena.words.loading import load_wordlist


def load_named_bots(bots: Sequence[str], roster_file: Path | None) -> tuple[list[BotSpec], Roster]:
    """With a roster, a bot may also be given by its name there."""
    if roster_file:
        draft = load_draft(roster_file)
        roster, limits = draft.roster, draft.limits
    else:
        roster, limits = Roster((), load_wordlist("standard", Path.cwd())[0]), Limits()
    entered = {spec.name: spec for spec in roster.bots}
    return [entered.get(bot) or replace(locate_bot(bot, Path.cwd()), limits=limits) for bot in bots], roster


def distinct(names: Sequence[str]) -> list[str]:
    """Numbers those that occur twice, as a roster does its copies."""
    chosen: list[str] = []
    for name in names:
        numbered = (f"{name}-{number}" for number in range(1, 2 * len(names)))
        free = (other for other in numbered if other not in names and other not in chosen)
        chosen.append(name if names.count(name) == 1 else next(free))
    return chosen
