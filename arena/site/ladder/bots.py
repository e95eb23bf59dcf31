"""From stored versions to bots that are ready to play. The caller is `holding` their shelves."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arena.config.roster import Roster
from arena.config.roster_file import Draft
from arena.errors import ArenaError, MachineError
from arena.packaging.locate import bot_at
from arena.packaging.made_once import make_once
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.packaging.submission.unpacking import unpack_file
from arena.run.preparation import prepare_bots, take_snapshots
from arena.run.prepared import PreparedBots
from arena.site.ladder.shelves import Unusable, on_its_shelf, within_quota
from arena.site.models import Version
from arena.site.submissions import file_of


@dataclass(frozen=True, slots=True)
class Lineup:
    """Some bots, as the runners take them."""

    roster: Roster
    snapshots: dict[str, Snapshot]
    prepared: PreparedBots


def bot_of(version: Version, draft: Draft) -> BotSpec:
    team, game = version.team, draft.roster.game
    if team.house:
        if spec := next((bot for bot in draft.roster.bots if bot.name == team.name), None):
            return spec
        raise Unusable(f"the roster no longer has {team}")
    if version.discarded:
        raise Unusable("its team has discarded it")

    def unpack(folder: Path) -> None:
        try:
            unpacked = unpack_file(file_of(version), folder, version.file_name)
        except MachineError:
            raise
        except ArenaError as error:
            raise Unusable(str(error)) from error
        (folder / "bot").symlink_to(unpacked.folder)

    key = hashlib.sha256(f"{version.digest} {version.file_name}".encode()).hexdigest()
    spec = bot_at((make_once("uploads", key, unpack) / "bot").resolve(strict=True))
    if spec.game not in (None, game.name):
        raise Unusable(f"it is a bot of the {spec.game} game, and this contest plays the {game.name} game.")
    return replace(spec, name=team.name, limits=draft.limits)


def built(version: Version, draft: Draft, name: str) -> Lineup:
    with within_quota(version):
        roster = replace(draft.roster, bots=(replace(bot_of(version, draft), name=name),))
        return _prepared(roster, take_snapshots(roster), try_starting=False)


def started(version: Version, alone: Lineup) -> Lineup:
    with on_its_shelf(version):
        return _prepared(alone.roster, alone.snapshots, try_starting=True)


def together(lineups: Sequence[Lineup]) -> Lineup:
    bots = tuple(bot for each in lineups for bot in each.roster.bots)
    snapshots = {name: snapshot for each in lineups for name, snapshot in each.snapshots.items()}
    programs = {name: program for each in lineups for name, program in each.prepared.programs.items()}
    first = lineups[0]
    return Lineup(replace(first.roster, bots=bots), snapshots, replace(first.prepared, programs=programs))


def _prepared(roster: Roster, snapshots: dict[str, Snapshot], *, try_starting: bool) -> Lineup:
    prepared = prepare_bots(roster, snapshots=snapshots, try_starting=try_starting, tell=lambda message: None)
    for problem in prepared.broken.values():
        raise Unusable(f"it {problem}")
    return Lineup(roster, snapshots, prepared)
