"""The commands for one source file, or for a folder of them."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from arena.packaging.binaries import refuse_foreign
from arena.packaging.languages import (
    COMPILERS,
    EXECUTABLE_MAGIC,
    INTERPRETERS,
    Commands,
    as_argument,
    shebang,
)
from arena.packaging.layout import compiled, java, scripts
from arena.packaging.layout.entry import ENTRY_NAMES, find_entry, is_helper, obvious_entry
from arena.packaging.layout.projects import PROJECT_FILES, by_java_tool, by_project_file, has_file
from arena.packaging.layout.sources import Source, find_sources, needs_manifest, quoted_paths
from arena.packaging.packages.declared import cargo_packages
from arena.reading.suggest import quoted

SOURCE_FOLDERS = ("src", "source", "sources", "app", "cmd")


def commands_for_file(path: Path, workdir: Path) -> Commands | None:
    """None if neither the file's extension nor its first bytes say what it is."""
    name, extension = as_argument(path, workdir), path.suffix.lower()
    if extension in COMPILERS:
        return Commands(("./bot",), COMPILERS[extension].format(source=shlex.quote(name)))
    if extension == ".java":
        return java.one_file(Source(path), name)
    refuse_foreign(path)
    with path.open("rb") as file:
        start = file.read(512)
    if start.startswith(EXECUTABLE_MAGIC):
        return Commands((f"./{os.path.relpath(path, workdir)}",))

    # Naming the interpreter spares the script a run bit, and a first line with a Unix ending.
    named, usual = shebang(start), INTERPRETERS.get(extension)
    interpreter = named if named and (not usual or shutil.which(named[0])) else usual
    if interpreter is None:
        return None
    if interpreter[0] in ("python", "python3") and not shutil.which(interpreter[0]):
        interpreter = ("python3" if shutil.which("python3") else sys.executable, *interpreter[1:])
    return Commands((*interpreter, name))


def commands_for_folder(folder: Path) -> tuple[Commands, Path]:
    """The commands, and the folder within this one that they are run in."""
    # A script finds its own helpers, so the rest of its folder need not even be listed.
    entry = obvious_entry(folder)
    is_script = entry and entry.extension in INTERPRETERS and entry.path.stem.lower() in ENTRY_NAMES
    if entry and is_script and (commands := commands_for_file(entry.path, folder)):
        return commands, folder

    sources = find_sources(folder)
    home = _project_folder(folder, sources)
    entry = _entry_that_stands_alone(home, sources)
    if not (entry and _builds_alone(entry, home, sources)) and (commands := by_project_file(home, sources)):
        return commands, home
    if not entry and not sources:
        for file in sorted(home.iterdir(), key=lambda file: (file.suffix.lower() != ".exe", file)):
            if file.is_file():
                refuse_foreign(file)
        raise needs_manifest(folder, "no source file")
    entry = entry or find_entry(home, sources)
    in_package = entry.extension == ".java" and entry.path.parent != home
    if in_package and (commands := by_java_tool(home, java.outline(entry).main)):
        return commands, home
    if not _holds_the_program(home, entry, sources):
        raise needs_manifest(folder, "source files in several folders")
    workdir = _working_folder(folder, home, entry, sources)
    return _commands(entry, sources, folder, workdir), workdir


def _project_folder(folder: Path, sources: Sequence[Source]) -> Path:
    """Data may lie beside a folder that holds the whole project."""
    roots = {java.package_root(source) for source in sources if source.extension == ".java"}
    while not has_file(folder, *PROJECT_FILES) and folder not in roots:
        ways = {folder / source.path.relative_to(folder).parts[0] for source in sources}
        if len(ways) != 1 or not (inner := ways.pop()).is_dir():
            break
        if inner.name.lower() in SOURCE_FOLDERS and not has_file(inner, *PROJECT_FILES):
            break
        folder = inner
    return folder


def _entry_that_stands_alone(home: Path, sources: Sequence[Source]) -> Source | None:
    entry = obvious_entry(home)
    usable = entry and commands_for_file(entry.path, home) and not is_helper(entry, sources)
    return entry if usable else None


def _builds_alone(entry: Source, home: Path, sources: Sequence[Source]) -> bool:
    if entry.extension in compiled.C_FAMILY:
        return not compiled.c_companions(entry, sources)
    return entry.extension != ".rs" or not cargo_packages(home)


def _holds_the_program(home: Path, entry: Source, sources: Sequence[Source]) -> bool:
    """Or else it may be a folder of several bots, of which one happens to be called `bot`."""
    first = home / entry.path.relative_to(home).parts[0]
    if first == entry.path or first.name.lower() in SOURCE_FOLDERS or has_file(home, *PROJECT_FILES):
        return True
    return entry.extension == ".java" and java.package_root(entry) == home


def _working_folder(folder: Path, home: Path, entry: Source, sources: Sequence[Source]) -> Path:
    """Some editors start a program in the project's folder and some in its own. Its paths tell which."""
    if entry.path.parent == folder:
        return folder
    places = [home, *(place for place in reversed(entry.path.parents) if place.is_relative_to(folder))]
    paths = quoted_paths(sources, folder)
    found = {place: {path for path in paths if _holds_file(folder, place / path)} for place in places}
    everything = set[str]().union(*found.values())
    best = max(places, key=lambda place: len(found[place]))
    if lost := everything - found[best]:
        both = f"{quoted(min(found[best]))} and {quoted(min(lost))}"
        raise needs_manifest(folder, f"no one folder to start in, as it names {both}")
    return best


def _holds_file(folder: Path, path: Path) -> bool:
    return Path(os.path.normpath(path)).is_relative_to(folder) and os.path.isfile(path)


def _commands(entry: Source, sources: Sequence[Source], folder: Path, workdir: Path) -> Commands:
    if entry.extension in compiled.C_FAMILY:
        return compiled.c_commands(entry, sources, workdir)
    if entry.extension == ".go":
        return compiled.go_commands(entry, sources, workdir)
    if entry.extension == ".java" and not java.finds_the_rest(entry, sources, workdir):
        return java.project(entry, sources, workdir)
    commands = commands_for_file(entry.path, workdir)
    if commands is None:
        raise needs_manifest(folder, "no source file")
    if entry.extension == ".py":
        return scripts.python_commands(entry, sources, folder, workdir, commands)
    return commands
