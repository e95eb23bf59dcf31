"""Readies a copy of a bot's files for its build, so that nothing an earlier build left there is trusted.

Copies, archives and git do not keep the files' times, and those are all that tells make, javac or Cargo
what is out of date. So what can surely be made again is removed, and what may be is dated before the sources.
"""

import os
import shutil
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from arena.packaging.binaries import built_for
from arena.packaging.languages import COMPILERS
from arena.packaging.makefiles import made_files
from arena.packaging.packages.declared import MAKEFILES

_COMPILED = (".o", ".obj", ".a", ".so", ".rlib", ".class", ".jar")
_HOUR = 3600


def own_files(folder: Path) -> list[Path]:
    """Without links, which may lead out of the folder, and without vendored packages."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in ("node_modules", "site-packages")]
        paths = (Path(parent, name) for name in names)
        files += [path for path in paths if os.path.isfile(path) and not path.is_symlink()]
    return files


def forget_earlier_builds(folder: Path, to_run: Collection[Path]) -> None:
    """`to_run` holds the paths that the bot's command names."""
    for path in {path for file in own_files(folder) for path in _tool_state(file, folder)}:
        remove(path)
    files = own_files(folder)
    sources = {file.stem for file in files if file.suffix.lower() in (*COMPILERS, ".java")}
    products = {file for file in files if _has_its_source(file, sources, file in to_run)}
    for file in products:
        file.unlink()
    _set_times([file for file in files if file not in products], to_run)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()


def _tool_state(file: Path, folder: Path) -> list[Path]:
    """What a tool keeps between builds, if this file shows that the tool is used."""
    if file.name in ("Cargo.toml", "pom.xml"):
        return [file.with_name("target")]
    if file.name.startswith(("build.gradle", "settings.gradle")):
        return [file.with_name(".gradle")]
    if file.name == "CMakeCache.txt":
        among_sources = file.parent == folder or file.with_name("CMakeLists.txt").exists()
        return [file, file.with_name("CMakeFiles")] if among_sources else [file.parent]
    return [file] if file.suffix in (".gch", ".tsbuildinfo") else []


def _has_its_source(file: Path, sources: set[str], is_run: bool) -> bool:
    """An object file or a class without a source is a library that the build needs."""
    stem = file.stem.partition("$")[0]
    if file.suffix in (".o", ".d", ".class"):
        return stem in sources
    if is_run and (file.suffix == ".jar" or built_for(file)):
        return not {stem.lower(), "main", "bot"}.isdisjoint(map(str.lower, sources))
    return False


def _set_times(files: Sequence[Path], to_run: Collection[Path]) -> None:
    makefiles = [file for file in files if file.name in MAKEFILES or file.suffix == ".mk"]
    made = {path for makefile in makefiles[:20] for path in made_files(makefile, files)}
    now = time.time()
    for file in files:
        compiled = file.suffix in _COMPILED or built_for(file)
        hours = 4 if compiled else 3 if file in made else 2 if file in to_run else 1
        os.utime(file, (now, now - hours * _HOUR))
