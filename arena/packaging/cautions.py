"""What an author or organiser should know of a bot, since it may not play as they expect."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from arena.packaging.binaries import built_for
from arena.packaging.freshness import own_files
from arena.packaging.languages import COMPILERS, source_text
from arena.packaging.layout.projects import has_file
from arena.packaging.layout.sources import listed
from arena.packaging.makefiles import MAKEFILES
from arena.packaging.manifest import find_manifest
from arena.packaging.packages.borrowed import borrowed_packages
from arena.packaging.packages.fetching import Packages
from arena.packaging.spec import BotSpec
from arena.reading.suggest import quoted


def cautions(spec: BotSpec, folder: Path, build_network: bool) -> list[str]:
    """`folder` holds the bot's files as they were handed in."""
    if spec.builtin:
        return []
    return [
        *spec.warnings,
        *_about_packages(Packages(spec, folder, build_network)),
        *_about_old_programs(spec, folder),
        *_about_unused_recipes(spec, folder / spec.workdir),
    ]


def not_fetched(wanted: Mapping[str, Sequence[str]]) -> str:
    asks = "; ".join(f"{file} asks for {listed(names)}" for file, names in wanted.items())
    return (
        f"{asks}. Nothing was fetched, since builds have no network here."
        " The organiser can allow it with `build_network: true` in the roster."
    )


def _about_packages(packages: Packages) -> Iterator[str]:
    if not packages.network and (wanted := packages.left_to_the_arena()):
        yield not_fetched(wanted)
    python = None if packages.needs_venv else packages.python
    if python and (borrowed := borrowed_packages(packages.spec, packages.folder, python)):
        yield (
            f"It imports {listed(borrowed)} from the Python that the arena itself is installed in, so it may"
            " fail on another machine. It gets packages of its own from a requirements.txt in its folder,"
            " where the roster has `build_network: true`."
        )


def _about_old_programs(spec: BotSpec, folder: Path) -> Iterator[str]:
    if spec.build:
        return
    files = own_files(folder)
    named = {Path(os.path.normpath(folder / spec.workdir / word)) for word in spec.run}
    scripts = [source_text(file) for file in files if file in named and file.suffix in ("", ".sh")]
    called = re.findall(r"(?:\./|-jar\s++)([\w./-]+)", " ".join(scripts))
    named |= {Path(os.path.normpath(folder / spec.workdir / word)) for word in called}
    for file in files:
        is_java = file.suffix in (".jar", ".class")
        is_run = file in named or (file.suffix == ".class" and file.stem == spec.run[-1].rpartition(".")[2])
        if is_run and (is_java or built_for(file)):
            sources = sorted(f.name for f in files if f.suffix in ((".java",) if is_java else COMPILERS))
            if sources:
                yield (
                    f"It has no `build`, so {quoted(file.name)} plays as it was handed in, and no change to"
                    f" {listed(sources)} counts. Give it a bot.yml with a `build`."
                )
            return


def _about_unused_recipes(spec: BotSpec, folder: Path) -> Iterator[str]:
    guessed = (spec.build or "").startswith(tuple(line.partition("{")[0] for line in COMPILERS.values()))
    recipe = next((name for name in (*MAKEFILES, "CMakeLists.txt") if has_file(folder, name)), None)
    if guessed and recipe and not find_manifest(folder):
        yield (
            f"Its {recipe} is not used: it is built with {quoted(str(spec.build))}."
            " To build it in another way, give it a bot.yml with a `build`."
        )
