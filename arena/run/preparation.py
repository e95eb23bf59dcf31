"""Gets a roster's bots ready on this machine: copied, built, confined, and known to start."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import trio

from arena.config.roster import Roster
from arena.errors import machine_failures
from arena.packaging.build import Builder, BuildFailed
from arena.packaging.cautions import cautions
from arena.packaging.snapshot import Snapshot, named_files, take_snapshot
from arena.packaging.spec import BotSpec
from arena.paths import cache_root
from arena.process import lifecycle
from arena.process.bot import Bot, Failure
from arena.process.inventory import Inventory
from arena.process.program import Program
from arena.process.sandbox.choose import choose_sandbox
from arena.process.sandbox.policy import SYSTEM
from arena.run.prepared import Breakage, PreparedBots
from arena.run.trial import makes_a_move, quick_bot
from arena.run.wrong_game import wrong_game
from arena.terminal.messages import tell_user
from arena.words.lexicon import Lexicon

_STARTED_AT_ONCE = 14


def take_snapshots(roster: Roster, private: Iterable[Path] = ()) -> dict[str, Snapshot]:
    """Each bot's files without the roster, the other bots and what is `private`."""
    claims = {spec.name: _claims(spec) for spec in roster.bots}
    closed = {*private, *roster.private, cache_root(), *([roster.path] if roster.path else [])}
    everything = set().union(*claims.values())
    return {spec.name: take_snapshot(spec, closed | (everything - claims[spec.name])) for spec in roster.bots}


@machine_failures()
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
    around_roster = [*roster.private, *([roster.path, roster.path.parent] if roster.path else [])]
    secrets = entries | {path.resolve() for path in (*private, *around_roster, Path.home(), Path.cwd())}
    sandbox = choose_sandbox(roster.sandbox)
    builder = Builder(
        sandbox, roster.game, roster.lexicon, secrets, entries, roster.build_time, roster.build_network, tell
    )
    warnings = {
        spec.name: cautions(spec, snapshots[spec.name].folder, roster.build_network) for spec in roster.bots
    }
    if try_starting:  # a check shows them among its findings
        for name, texts in warnings.items():
            for text in texts:
                tell(f"warning: {name}: {text}")
    programs, broken = {}, {}
    for spec in roster.bots:
        try:
            programs[spec.name] = _with_inventory(builder.make(spec, snapshots[spec.name]))
        except BuildFailed as error:
            broken[spec.name] = Breakage("build", error.summary, error.output)
        except (PermissionError, RecursionError) as error:
            if not spec.build:
                raise
            broken[spec.name] = Breakage("build", f"it left files that cannot be read: {error}")
    if try_starting:
        unsure = {spec.name for spec in roster.bots if not (spec.builtin or spec.game)}
        broken |= trio.run(_try_starting, list(programs.values()), unsure, roster.lexicon)
    # Unconfined, a bot can spoil its own next start.
    sure = try_starting and sandbox.confined
    programs = {
        name: replace(program, command=replace(program.command, has_started=sure))
        for name, program in programs.items()
        if name not in broken
    }
    return PreparedBots(sandbox, roster.lexicon, programs, broken, warnings)


def _with_inventory(program: Program) -> Program:
    command = program.command
    if command.sandbox.confined:
        paths = sorted({program.words, *command.policy.readable} - {*SYSTEM})
        inventory = Inventory.of_confined(
            paths, command.folder, command.argv[0], command.environment.get("PATH")
        )
    else:
        inventory = Inventory((str(program.words), str(command.folder)))
    return replace(program, command=replace(command, inventory=inventory))


def _claims(spec: BotSpec) -> set[Path]:
    """What is this bot's, and so no other's."""
    if spec.folder is None:
        return set()
    named = {path for path in named_files(spec) if path.is_relative_to(spec.folder)}
    return named | {spec.folder} if spec.owns_folder else named


async def _try_starting(programs: Sequence[Program], unsure: set[str], words: Lexicon) -> dict[str, Breakage]:
    """The bots that are `unsure` do not name their game, so they are also asked for a move."""
    # Copies of a bot stand or fall together.
    copies: dict[str, list[Program]] = {}
    for program in programs:
        command = program.command
        key = repr((command.argv, command.folder, command.environment, program.limits))
        copies.setdefault(key, []).append(program)
    groups = list(copies.values())
    broken: dict[str, Breakage] = {}

    async def judge(bot: Bot, group: list[Program]) -> None:
        program, failure = group[0], bot.answer if isinstance(bot.answer, Failure) else None
        problem = failure and Breakage(
            "start", failure.detail, bot.log.recent.decode(errors="backslashreplace")
        )
        if program.name in unsure and (failure or not await makes_a_move(bot, program.game, words)):
            elsewhere = await wrong_game(program)
            problem = Breakage("start", f"it {elsewhere}") if elsewhere else problem
        bot.stop()
        if problem:
            broken.update({each.name: problem for each in group})

    for first in range(0, len(groups), _STARTED_AT_ONCE):
        some = groups[first : first + _STARTED_AT_ONCE]
        bots = [quick_bot(group[0]) for group in some]
        async with lifecycle.attending(bots), trio.open_nursery() as nursery:
            await lifecycle.start(bots)
            for bot, group in zip(bots, some, strict=True):
                nursery.start_soon(judge, bot, group)
    return {program.name: broken[program.name] for program in programs if program.name in broken}
