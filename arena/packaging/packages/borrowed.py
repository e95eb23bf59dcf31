"""Finds the packages that a Python bot can import only because the arena has them."""

import os
import shutil
import sys
from importlib.machinery import PathFinder
from pathlib import Path

from arena.packaging.builtin import libraries
from arena.packaging.freshness import own_files
from arena.packaging.layout.sources import Source
from arena.packaging.spec import BotSpec
from arena.packaging.toolchain import behind_shim


def borrowed_packages(spec: BotSpec, folder: Path, python: str) -> list[str]:
    interpreter = shutil.which(behind_shim(python))
    if not interpreter or Path(interpreter).parent.resolve() != Path(sys.executable).parent.resolve():
        return []
    # The arena itself is no accident: `arena.players.player` is there for bots.
    names = _outside_imports(spec, folder) - sys.stdlib_module_names - {"arena"}
    return sorted(name for name in names if name.isidentifier() and PathFinder.find_spec(name, libraries()))


def _outside_imports(spec: BotSpec, folder: Path) -> set[str]:
    """Of the files that the bot reaches. A script that trained it may import what it likes."""
    scripts = [file for file in own_files(folder) if file.suffix == ".py"]
    by_name: dict[str, list[Path]] = {}
    for script in scripts:
        by_name.setdefault(script.parent.name if script.stem[:2] == "__" else script.stem, []).append(script)
    own = {*by_name, *(part for script in scripts for part in script.relative_to(folder).parts)}
    named = {Path(os.path.normpath(folder / spec.workdir / word)) for word in spec.run}
    # A shell script or `-m` does not say which file it starts.
    starts = [file for file in scripts if file in named] or [f for f in scripts if not Source(f).is_tooling]
    reached, seen, outside = list(starts), set(starts), set()
    for script in reached:
        for module in Source(script).modules():
            parts = module.split(".")
            outside.add(parts[0])
            found = {file for part in parts for file in by_name.get(part, ())} - seen
            seen |= found
            reached += found
    return outside - own
