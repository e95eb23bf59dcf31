"""Finds the program that make, CMake or Cargo has built, for a bot with no bot.yml to name it."""

import os
import re
from pathlib import Path

from arena.packaging.binaries import built_for
from arena.packaging.freshness import own_files
from arena.packaging.layout.project import ENTRY_NAMES
from arena.packaging.layout.sources import Source

# Libraries, and where CMake and Cargo keep programs for their own use.
_NO_BOT = re.compile(r"\.(?:so|dylib|o)(?:\.[^/]*)?$|CMakeFiles/|target/.+/(?:build|deps)/")


def new_programs(folder: Path, since: float) -> list[Path]:
    """What a build has just linked. Of several, only those that are called bot or main, if any are."""
    new = (file for file in sorted(own_files(folder)) if file.stat().st_mtime > since)
    programs = [file for file in new if os.access(file, os.R_OK | os.X_OK) and built_for(file)]
    programs = [file for file in programs if not _NO_BOT.search(str(file.relative_to(folder)))]
    programs = [file for file in programs if not Source(file).is_tooling] or programs
    return [file for file in programs if file.stem.lower() in ENTRY_NAMES] or programs
