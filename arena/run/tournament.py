"""A whole run: everything is checked, and only then are games played into a results folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import count, islice
from pathlib import Path
from time import strftime

from arena.config.roster import Roster
from arena.config.tournaments import seating_problem
from arena.errors import ArenaError, MachineError
from arena.model.luck import random_seed, seed_hash
from arena.packaging.snapshot import Snapshot
from arena.paths import DATABASE
from arena.run.admission import admitted, refuse_open_cluster
from arena.run.capacity import default_jobs, reserve_open_files
from arena.run.keeping import keep_class_notes
from arena.run.ledger import Ledger
from arena.run.local import run_locally
from arena.run.planning import continued, make_plan
from arena.run.preparation import prepare_bots, take_snapshots
from arena.run.prepared import PreparedBots
from arena.run.schedule import batches
from arena.store.logs import LogFiles
from arena.store.plan import Plan
from arena.store.reader import Results
from arena.store.writer import Writer, locked
from arena.terminal.messages import tell_user
from arena.terminal.progress import progress
from arena.text import plural


@dataclass(frozen=True, slots=True)
class Options:
    out: Path | None = None
    jobs: int | None = None
    skip_broken: bool = False
    cluster: str | None = None
    late: bool = False


@dataclass(frozen=True, slots=True)
class CheckedRun:
    roster: Roster  # without the bots that are skipped
    plan: Plan
    snapshots: dict[str, Snapshot]
    prepared: PreparedBots
    played: int  # games that are stored already


def run_tournament(roster: Roster, options: Options) -> Path:
    """Returns the folder of the results."""
    reserve_open_files(len(roster.bots), options.jobs or 0)
    if options.cluster and not find_spec("distributed"):
        raise ArenaError("--cluster needs Dask: pip install 'seven-letter-arena[cluster]'")
    with _claim(options.out) as folder:
        play_and_store(check_and_plan(roster, options, folder), options, folder)
    return folder


def check_and_plan(roster: Roster, options: Options, folder: Path) -> CheckedRun:
    """Build and start the bots, and hold the roster against what `folder` has stored, writing nothing."""
    refuse_open_cluster(roster, options.cluster)
    private = [folder.resolve(), Path("results").resolve()]
    snapshots = take_snapshots(roster, private)
    stored, played = _stored_run(folder)
    if options.late and not stored:
        raise ArenaError(f"--late adds bots to a stored run, and {folder} holds none")
    if stored and (options.late or any(table.late for table in stored.tables)):
        roster = _in_order_of_arrival(roster, stored)
    if stored and not options.skip_broken:
        _plan(roster, snapshots, stored, folder, options)  # refuse before spending time on builds
    prepared = prepare_bots(admitted(roster, snapshots), snapshots=snapshots, private=private)
    tell_user(f"Sandbox: {prepared.sandbox.summary}")
    roster = _without_broken(roster, prepared, options)
    plan = _plan(roster, snapshots, stored, folder, options)
    if stored and options.late:
        _announce_late(stored, plan)
    return CheckedRun(roster, plan, snapshots, prepared, played)


def play_and_store(run: CheckedRun, options: Options, folder: Path) -> None:
    """The caller holds the folder's lock."""
    roster, plan = run.roster, run.plan
    _announce(roster, plan, run.prepared)
    if run.played:
        tell_user(f"Going on with {folder}: {run.played:,} of {plural(plan.games, 'game')} are stored")
    with _storing(plan, roster, folder, run.played) as ledger:
        keep_class_notes(folder, roster, run.snapshots)
        if options.cluster:
            from arena.run.cluster.organiser import run_on_cluster

            run_on_cluster(options.cluster, roster, run.snapshots, ledger)
        else:
            run_locally(run.prepared, ledger, jobs_for(roster, plan, options))


@contextmanager
def _claim(out: Path | None) -> Iterator[Path]:
    """Lock the folder, which is a new one unless the user named it. If nothing was stored, it goes again."""
    folder = out or _new_folder()
    was_there = bool(out) and folder.exists()
    with locked(folder):
        try:
            yield folder
        finally:
            if not was_there:
                with suppress(OSError):
                    folder.rmdir()
                    if not out:
                        folder.parent.rmdir()


def _new_folder() -> Path:
    for number in count(1):
        folder = Path("results", strftime("%Y-%m-%d-%H%M%S") + (f"-{number}" if number > 1 else ""))
        with suppress(FileExistsError):
            Path("results").mkdir()
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _stored_run(folder: Path) -> tuple[Plan | None, int]:
    if not (folder / DATABASE).exists():
        return None, 0
    with Results(folder) as results:
        results.check_integrity()
        return results.plan, sum(results.played)


def _in_order_of_arrival(roster: Roster, stored: Plan) -> Roster:
    """Stored games know a bot by its place, and a late one may stand anywhere in the roster."""
    places = {name: place for place, name in enumerate(stored.names)}
    return replace(roster, bots=tuple(sorted(roster.bots, key=lambda bot: places.get(bot.name, len(places)))))


def _plan(
    roster: Roster, snapshots: dict[str, Snapshot], stored: Plan | None, folder: Path, options: Options
) -> Plan:
    seed = roster.seed if roster.seed is not None else stored.seed if stored else random_seed()
    plan = make_plan(roster, snapshots, seed)
    if not stored:
        return plan
    return continued(stored, plan, folder, unconfined=roster.sandbox == "off", late=options.late)


def _without_broken(roster: Roster, prepared: PreparedBots, options: Options) -> Roster:
    broken, problems = prepared.broken, prepared.describe_broken()
    if not broken:
        return roster
    if not options.skip_broken:
        advice = "`arena check BOT` looks for the cause, and --skip-broken goes on without it."
        raise ArenaError(f"{problems}\nNo game was played. {advice}")
    tell_user(f"{problems}\nGoing on without {', '.join(broken)}.")
    bots = tuple(bot for bot in roster.bots if bot.name not in broken)
    if len(bots) < 2:
        raise ArenaError(f"that leaves {plural(len(bots), 'bot')}, and a game needs two")
    for tournament in roster.tournaments:
        if problem := seating_problem(tournament, len(bots), roster.game):
            raise ArenaError(f"without them, tournament {tournament.name} cannot be played: {problem}")
    return replace(roster, bots=bots)


def jobs_for(roster: Roster, plan: Plan, options: Options) -> int:
    jobs = options.jobs or default_jobs(roster.bots, max(table.players for table in plan.tables))
    return jobs if plan.scheduled < plan.games else sum(1 for _ in islice(batches(plan), jobs))


def _announce(roster: Roster, plan: Plan, prepared: PreparedBots) -> None:
    for tournament in roster.tournaments:
        table = next(table for table in plan.tables if table.tournament == tournament.name)
        games = table.draw.match_games if table.draw and table.staged else table.games - table.late_games
        if games != tournament.games:
            tell_user(
                f"{tournament.name}: games rounded up from {tournament.games:,} to {games:,}, so that "
                f"each deal is played from all {table.players} seats"
            )
        if table.draw and tournament.entrants and table.draw.entrants < tournament.entrants.top:
            tell_user(f"{tournament.name}: {table.draw.entrants} entrants, as no more bots are ranked")
    if not prepared.sandbox.confined and any(table.duplicate for table in plan.tables):
        tell_user("warning: unconfined bots can pass a duplicate deal from one process to the next")
    tell_user(f"Seed's SHA-256: {seed_hash(plan.seed)}")


def _announce_late(stored: Plan, plan: Plan) -> None:
    added = plan.names[len(stored.bots) :]
    tell_user(f"Joining late, on new deals: {', '.join(added)}" if added else "The roster has no new bot.")
    if any(old.first_game != new.first_game for old, new in zip(stored.tables, plan.tables, strict=False)):
        tell_user("The games of later tables get new numbers, so make reports and packs again.")


@contextmanager
def _storing(plan: Plan, roster: Roster, folder: Path, played: int) -> Iterator[Ledger]:
    try:
        with Writer(folder, plan, roster.equipment) as writer, progress(plan.games, played) as advance:
            ledger = Ledger(plan, writer, LogFiles(folder), advance)
            try:
                yield ledger
            finally:
                ledger.commit()
    except KeyboardInterrupt:
        tell_user(f"Interrupted. The finished games are stored: run again with --out {folder} to go on.")
        raise
    except MachineError as error:
        advice = f"No bot is blamed, and the stored games are safe: run again with --out {folder} to go on."
        raise MachineError(f"{error}\n{advice}") from error
