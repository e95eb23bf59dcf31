"""How much of the disk there is, and how much of it teams may take."""

import shutil
from pathlib import Path

from django.conf import settings

from arena.packaging.cache_size import cap
from arena.paths import cache_root
from arena.reading.files import MB

RESERVE = 500 * MB  # for the database, which uploads on their way in must leave alone
QUOTA = 2048 * MB


def free(path: Path) -> int:
    return _usage(path)[1]


def nearly_full(path: Path) -> bool:
    total, left = _usage(path)
    return left < min(RESERVE, total // 10)


def quota() -> int:
    """For the uploads that a team keeps, and again for a version once it is unpacked and built."""
    smallest_disk = min(_usage(path)[0] for path in (settings.HOME.root, cache_root()))
    return settings.SITE.quota or min(QUOTA, smallest_disk // 10)


def cache_size() -> int:
    return settings.SITE.cache_size or cap()


def _usage(path: Path) -> tuple[int, int]:
    """The disk's size, and what is free. The path need not exist yet."""
    usage = shutil.disk_usage(next(place for place in (path, *path.parents) if place.exists()))
    return usage.total, usage.free
