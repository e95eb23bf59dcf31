"""Where the shipped files and the cache are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
DATABASE = "results.sqlite"  # its presence marks a folder of results


def shipped(name: str) -> Path:
    """A file or folder from the top of the repository, which a wheel carries inside the package."""
    in_wheel = PACKAGE / "shipped"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def cache_root() -> Path:
    """Holds builds, equipment and the engines' tables, all named by content. Safe to delete."""
    if chosen := os.environ.get("ARENA_CACHE"):
        return Path(chosen).resolve()
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base, "seven-letter-arena").resolve()
