"""What an author or organiser should know of a bot, since it may not play as they expect."""

import re
from collections.abc import Iterator
from pathlib import Path

from arena.packaging.binaries import built_for
from arena.packaging.freshness import own_files
from arena.packaging.languages import COMPILERS, source_text
from arena.packaging.layout.sources import has_file, listed
from arena.packaging.manifest import find_manifest
from arena.packaging.packages.declared import MAKEFILES, unreadable
from arena.packaging.packages.fetching import Packages, not_fetched
from arena.packaging.spec import BotSpec

_LFS_POINTER, _MAX_POINTER = re.compile(rb"version \S+\r?\noid sha256:"), 200


def cautions(spec: BotSpec, folder: Path, build_network: bool) -> list[str]:
    """`folder` holds the bot's files as they were handed in."""
    return [] if spec.builtin else [*spec.warnings, *_cautions(Packages(spec, folder, build_network))]


def _cautions(packages: Packages) -> Iterator[str]:
    spec, folder, files = packages.spec, packages.folder, own_files(packages.folder)
    if not packages.network and (wanted := packages.left_to_the_arena()):
        yield not_fetched(wanted)
    yield from unreadable(packages.project, packages.files_run)

    started = {"compiled" if built_for(file) else file.suffix for file in packages.files_run}
    is_compiled = {"compiled", ".jar"} & started or spec.run[0] == "java"
    sources = sorted(file.name for file in files if file.suffix in (*COMPILERS, ".java"))
    if sources and is_compiled and not spec.build and ".java" not in started:
        yield f"It plays as it was compiled: no change to {listed(sources)} counts. Give it a `build`."

    workdir = folder / spec.workdir
    by_a_compiler = (spec.build or "").startswith(tuple(line.split("{")[0] for line in COMPILERS.values()))
    for recipe in (*MAKEFILES, "CMakeLists.txt") if by_a_compiler and not find_manifest(workdir) else ():
        if has_file(workdir, recipe):
            yield f"Its {recipe} is not used. To use it, give the bot a bot.yml with a `build`."

    small = (file for file in files if file.stat().st_size < _MAX_POINTER)
    missing = [str(file.relative_to(folder)) for file in small if _LFS_POINTER.match(file.read_bytes())]
    if (modules := folder / ".gitmodules") in files:
        present = {str(parent) for file in files for parent in file.relative_to(folder).parents}
        missing += sorted({*re.findall(r"\bpath = ([^\r\n]++)", source_text(modules))} - present)
    if missing:
        yield (
            f"It lacks the contents of {listed(missing)}, since git keeps submodules and LFS files outside"
            " the repository. Commit the files themselves, or hand in an archive."
        )
