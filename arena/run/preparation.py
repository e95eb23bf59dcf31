"""Gets a roster's bots ready on this machine: copied, built, confined, and known to start."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

import trio

from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.games.auction.rules import MAX_PLAYERS
from arena.packaging.build import Builder, BuildFailed, Program
from arena.packaging.snapshot import Snapshot, named_files, take_snapshot
from arena.packaging.spec import BotSpec
from arena.paths import cache_root
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.process.sandbox.choose import choose_sandbox
from arena.process.sandbox.level import Sandbox
from arena.text import printable
from arena.words.lexicon import Lexicon


def tell_user(message: str) -> None:
    print(printable(message, keep_lines=True), file=sys.stderr, flush=True)


@dataclass(frozen=True, slots=True)
class PreparedBots:
    sandbox: Sandbox
    lexicon: Lexicon
    programs: dict[str, Program]  # by name, in the roster's order
    broken: dict[str, str]  # the other bots, each with what went wrong and its output

    def describe_broken(self) -> str:
        return "\n".join(f"{name} {problem}" for name, problem in self.broken.items())

    def require_all(self) -> None:
        if self.broken:
            raise ArenaError(self.describe_broken())


def take_snapshots(roster: Roster, private: Iterable[Path] = ()) -> dict[str, Snapshot]:
    """Each bot's files without the roster, the other bots and what is `private`."""
    claims = {spec.name: _claims(spec) for spec in roster.bots}
    closed = {*private, cache_root(), *([roster.path] if roster.path else [])}
    everything = set().union(*claims.values())
    return {spec.name: take_snapshot(spec, closed | (everything - claims[spec.name])) for spec in roster.bots}


def prepare_bots(
    roster: Roster,
    *,
    snapshots: dict[str, Snapshot] | None = None,
    private: Iterable[Path] = (),
    try_starting: bool = True,
    tell: Callable[[str], None] = tell_user,
) -> PreparedBots:
    """Bots that fail are named in `broken`. No bot may read what is `private`, such as the results."""
    snapshots = snapshots or take_snapshots(roster, private)
    entries = frozenset(path.resolve() for spec in roster.bots for path in _claims(spec)) | {cache_root()}
    around_roster = [roster.path, roster.path.parent] if roster.path else []
    secrets = entries | {path.resolve() for path in (*private, *around_roster, Path.home(), Path.cwd())}
    sandbox = choose_sandbox(roster.sandbox)
    builder = Builder(
        sandbox, roster.lexicon, secrets, entries, roster.build_time, roster.build_network, tell
    )
    programs, broken = {}, {}
    for spec in roster.bots:
        try:
            programs[spec.name] = builder.make(spec, snapshots[spec.name])
        except BuildFailed as error:
            summary, _, output = str(error).partition("\n")
            broken[spec.name] = _report(f"failed to build: {summary}", output)
    if try_starting:
        broken |= trio.run(_try_starting, list(programs.values()))
    return PreparedBots(
        sandbox, roster.lexicon, {n: p for n, p in programs.items() if n not in broken}, broken
    )


def _claims(spec: BotSpec) -> set[Path]:
    """What is this bot's, and so no other's."""
    if spec.folder is None:
        return set()
    named = {path for path in named_files(spec) if path.is_relative_to(spec.folder)}
    return named | {spec.folder} if spec.owns_folder else named


async def _try_starting(programs: Sequence[Program]) -> dict[str, str]:
    # Copies of a bot stand or fall together.
    copies: dict[str, list[Program]] = {}
    for program in programs:
        copies.setdefault(repr((program.command.argv, program.command.folder, program.limits)), []).append(
            program
        )
    groups = list(copies.values())
    broken: dict[str, str] = {}
    for first in range(0, len(groups), MAX_PLAYERS):
        some = groups[first : first + MAX_PLAYERS]
        bots = [Bot.of(group[0]) for group in some]
        async with lifecycle.attending(bots):
            await lifecycle.start(bots)
            for bot, group in zip(bots, some, strict=True):
                bot.stop()
                if isinstance(bot.answer, Failure):
                    output = bot.log.recent.decode(errors="backslashreplace")
                    problem = _report(f"failed to start: {bot.answer.detail}", output)
                    broken |= {program.name: problem for program in group}
    return broken


def _report(summary: str, output: str) -> str:
    return f"{summary}\n{indent(output.rstrip(), '    ')}".rstrip()
