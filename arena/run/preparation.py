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
from arena.process.program import Program
from arena.process.sandbox.choose import choose_sandbox
from arena.run.prepared import Breakage, PreparedBots
from arena.terminal.messages import tell_user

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
        sandbox,
        roster.game,
        roster.equipment,
        secrets,
        entries,
        roster.build_time,
        roster.build_network,
        tell,
    )
    originals = _originals(roster.bots, snapshots)
    distinct = [spec for spec in roster.bots if originals[spec.name] == spec.name]
    noted = {
        spec.name: cautions(spec, snapshots[spec.name].folder, roster.build_network) for spec in distinct
    }
    if try_starting:  # a check shows them among its findings
        for name, texts in noted.items():
            for text in texts:
                tell(f"warning: {name}: {text}")
    made, failed = _make(builder, distinct, snapshots)
    if try_starting:
        failed |= trio.run(_try_starting, list(made.values()))
    sure = try_starting and sandbox.confined  # unconfined, a bot can spoil its own next start
    commands = {name: replace(made[name].command, has_started=sure) for name in made.keys() - failed.keys()}
    programs = {
        name: replace(made[original], name=name, command=commands[original])
        for name, original in originals.items()
        if original in commands
    }
    broken = {name: failed[original] for name, original in originals.items() if original in failed}
    warnings = {name: noted[original] for name, original in originals.items()}
    return PreparedBots(sandbox, roster.equipment, programs, broken, warnings)


def _originals(bots: Sequence[BotSpec], snapshots: dict[str, Snapshot]) -> dict[str, str]:
    """For each name, that of the first bot which differs in nothing else. Copies stand or fall together."""
    first: dict[tuple[str, str], str] = {}
    return {
        spec.name: first.setdefault((repr(replace(spec, name="")), snapshots[spec.name].digest), spec.name)
        for spec in bots
    }


def _make(
    builder: Builder, bots: Sequence[BotSpec], snapshots: dict[str, Snapshot]
) -> tuple[dict[str, Program], dict[str, Breakage]]:
    made, failed = {}, {}
    for spec in bots:
        try:
            program = builder.make(spec, snapshots[spec.name])
            made[spec.name] = replace(program, command=program.command.with_inventory(program.equipment_file))
        except BuildFailed as error:
            failed[spec.name] = Breakage("build", error.summary, error.output)
        except (PermissionError, RecursionError) as error:
            if not spec.build:
                raise
            failed[spec.name] = Breakage("build", f"it left files that cannot be read: {error}")
    return made, failed


def _claims(spec: BotSpec) -> set[Path]:
    """What is this bot's, and so no other's."""
    if spec.folder is None:
        return set()
    named = {path for path in named_files(spec) if path.is_relative_to(spec.folder)}
    return named | {spec.folder} if spec.owns_folder else named


async def _try_starting(programs: Sequence[Program]) -> dict[str, Breakage]:
    broken = {}
    for first in range(0, len(programs), _STARTED_AT_ONCE):
        bots = [Bot.of(program) for program in programs[first : first + _STARTED_AT_ONCE]]
        async with lifecycle.attending(bots):
            await lifecycle.start(bots)
            for bot in bots:
                if isinstance(bot.answer, Failure):
                    said = bot.log.recent.decode(errors="backslashreplace")
                    broken[bot.name] = Breakage("start", bot.answer.detail, said)
                bot.stop()
    return broken
