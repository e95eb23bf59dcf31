"""From a stored version to a bot that the arena can build."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.errors import ArenaError, MachineError
from arena.packaging.locate import bot_at, plays_another_game
from arena.packaging.made_once import make_once
from arena.packaging.spec import BotSpec
from arena.packaging.submission.unpacking import unpack_file
from arena.paths import cache_root
from arena.site.models import Version
from arena.site.roster import site_draft, site_roster
from arena.site.submissions import file_of


class Unusable(ArenaError):
    """The fault is the version's, and not the machine's."""


def bot_of(version: Version) -> BotSpec:
    team = version.team
    if team.house:
        if team.active_id != version.pk:
            raise Unusable(f"the roster no longer has {version}")
        return next(bot for bot in site_roster().bots if bot.name == team.name)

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
    if spec.game not in (None, (game := site_roster().game).name):
        raise Unusable(f"it {plays_another_game(str(spec.game), game)}")
    return replace(spec, name=team.name, limits=site_draft().limits)


@contextmanager
def undisturbed_cache() -> Iterator[None]:
    """Bots run from the cache, so what they did while it was being deleted must not count."""
    cache_root().mkdir(parents=True, exist_ok=True)
    with (cache_root() / "in-use").open("a") as witness:
        try:
            yield
        finally:
            if not os.fstat(witness.fileno()).st_nlink:
                raise MachineError("the cache was deleted meanwhile, so this will be done again")
