"""Each version is unpacked and built on its own shelf of the cache, to be measured and removed there."""

import fcntl
import math
import os
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from trio.lowlevel import in_trio_run

from arena.errors import ArenaError, MachineError
from arena.packaging import made_once
from arena.packaging.cache_size import clear, folder_size
from arena.paths import cache_root
from arena.reading.files import size_text
from arena.site import space
from arena.site.ladder.duty import Worker
from arena.site.models import Version

LOOK_EVERY = 0.1  # seconds, at a build's size
_SIZE = "size"  # a shelf's file that holds its bytes, and is touched at each use


class Unusable(ArenaError):
    """The fault is the version's, and not the machine's."""


class _Outgrown(BaseException):
    """Stops a build as Ctrl-C would."""


def shelves() -> Path:
    return cache_root() / "sites" / settings.SITE_MARK


def shelf_of(version: Version) -> Path:
    return shelves() / str(version.pk)


@contextmanager
def holding(versions: Iterable[Version]) -> Iterator[None]:
    """Keeps the cleaner away. If the cache is deleted all the same, what the bots did must not count."""
    with _locks() as locks:
        for version in versions:
            fcntl.lockf(locks, fcntl.LOCK_SH, 1, version.pk)
        try:
            yield
        finally:
            if not os.fstat(locks.fileno()).st_nlink:
                raise MachineError("the cache was deleted meanwhile, so this will be done again")


@contextmanager
def on_its_shelf(version: Version) -> Iterator[None]:
    before = made_once.shelf.set(shelf_of(version))
    try:
        yield
    finally:
        made_once.shelf.reset(before)


@contextmanager
def within_quota(version: Version) -> Iterator[None]:
    """Stops the unpacking or the build once the shelf, with the build's temporary files, is too full."""
    shelf, quota = shelf_of(version), math.inf if version.team.house else space.quota()
    known = (shelf / _SIZE).exists()

    def measure() -> None:
        if (size := folder_size(shelf)) > quota:
            raise _Outgrown
        (shelf / _SIZE).write_text(f"{size:.0f}")

    def look(*_: object) -> None:
        nonlocal known
        if not in_trio_run():  # by then it is built, and plays
            known = False
            if folder_size(shelf) > quota:
                raise _Outgrown
            signal.setitimer(signal.ITIMER_REAL, LOOK_EVERY)

    (shelf / "tmp").mkdir(mode=0o700, parents=True, exist_ok=True)
    usual = tempfile.tempdir, signal.signal(signal.SIGALRM, look)
    try:
        try:
            tempfile.tempdir = str(shelf / "tmp")
            signal.setitimer(signal.ITIMER_REAL, LOOK_EVERY)
            with on_its_shelf(version):
                yield
        except (OSError, MachineError):
            if folder_size(shelf) > quota:  # it filled the disk between two looks
                raise _Outgrown from None
            raise
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            tempfile.tempdir = usual[0]
            signal.signal(signal.SIGALRM, usual[1])
        (shelf / _SIZE).touch() if known else measure()
    except _Outgrown:
        clear(shelf)
        raise Unusable(
            f"unpacked and built, it takes more than the quota of {size_text(int(quota))}."
        ) from None


def in_use() -> dict[int, int]:
    """Each shelf's bytes, by its version's id, the longest unused first."""
    found = []
    for shelf in shelves().glob("[0-9]*"):
        try:
            found.append(((shelf / _SIZE).stat().st_mtime, int(shelf.name), int((shelf / _SIZE).read_text())))
        except (OSError, ValueError):
            found.append((0, int(shelf.name), 0))  # it is being built, or that was cut short
    return {version: size for _, version, size in sorted(found)}


class Cleaner(Worker):
    """Removes what no playing version needs, and then the longest unused, which is built again on demand."""

    def step(self) -> bool:
        sizes = in_use()
        wanted = {*(Version.objects.on_ladder() | Version.objects.unchecked()).values_list("pk", flat=True)}
        excess = sum(sizes.values()) - space.cache_size()
        for version in sorted(sizes, key=wanted.__contains__):
            if version not in wanted or excess > 0:
                with _locks() as locks, suppress(BlockingIOError, PermissionError):
                    fcntl.lockf(locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, version)
                    clear(shelves() / str(version))
                    excess -= sizes[version]
        return False


def _locks() -> IO[str]:
    """One byte of it stands for each version."""
    shelves().mkdir(mode=0o700, parents=True, exist_ok=True)
    return (shelves() / "locks").open("a+")
