"""Finds the program that make, CMake or Cargo has built, for a bot with no bot.yml to name it."""

import os
import re
from pathlib import Path

from arena.packaging.binaries import built_for
from arena.packaging.freshness import own_files
from arena.packaging.layout.entry import ENTRY_NAMES
from arena.packaging.layout.sources import Source

# Where CMake and Cargo keep programs for their own use.
_TOOLS_OWN = re.compile(r"CMakeFiles/|target/.+/(?:build|deps)/")


def new_programs(folder: Path, since: float) -> list[Path]:
    """What a build has just linked. Of several, only those that are called bot or main, if any are."""
    programs = [
        file
        for file in sorted(own_files(folder))
        if file.stat().st_mtime > since and _is_program(file, file.relative_to(folder))
    ]
    programs = [file for file in programs if not Source(file).is_tooling] or programs
    return [file for file in programs if file.stem.lower() in ENTRY_NAMES] or programs


def _is_program(file: Path, name: Path) -> bool:
    library = {".so", ".dylib", ".o"} & {*name.suffixes}
    return (
        not (library or _TOOLS_OWN.search(str(name)))
        and os.access(file, os.R_OK | os.X_OK)
        and bool(built_for(file))
    )
