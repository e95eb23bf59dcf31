"""What an author or organiser should know of a bot, since it may not play as they expect."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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

_MADE_FROM = {".jar": (".java", ".kt"), ".class": (".java", ".kt"), ".js": (".ts",)}
_LFS_POINTER, _MAX_POINTER = re.compile(rb"version \S+\r?\noid sha256:"), 200


def cautions(spec: BotSpec, folder: Path, build_network: bool) -> list[str]:
    """`folder` holds the bot's files as they were handed in."""
    if spec.builtin:
        return []
    files = own_files(folder)
    return [
        *spec.warnings,
        *_about_packages(Packages(spec, folder, build_network)),
        *_about_old_programs(spec, folder, files),
        *_about_what_git_left_out(folder, files),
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


def _about_old_programs(spec: BotSpec, folder: Path, files: Sequence[Path]) -> Iterator[str]:
    for program in [] if spec.build else _files_started(spec, folder, files):
        extensions = COMPILERS if built_for(program) else _MADE_FROM.get(program.suffix, ())
        sources = [file.name for file in files if file.suffix in extensions and ".d." not in file.name]
        if sources:
            yield (
                f"It has no `build`, so {quoted(program.name)} plays as it was handed in, and no change to"
                f" {listed(sorted(sources))} counts. Give it a bot.yml with a `build`."
            )
            return


def _files_started(spec: BotSpec, folder: Path, files: Sequence[Path]) -> list[Path]:
    """Those that its command names, or a shell script that its command names."""

    def among_files(words: Iterable[str]) -> list[Path]:
        paths = {os.path.normpath(folder / spec.workdir / word) for word in words}
        return [file for file in files if str(file) in paths]

    named = among_files(spec.run)
    shell = " ".join(source_text(file) for file in named if file.suffix in ("", ".sh"))
    main_class = f"{spec.run[-1].rpartition('.')[2]}.class"
    called = among_files(re.findall(r"(?:\./|-jar\s++)([\w./-]++)", shell))
    return [*named, *called, *(file for file in files if file.name == main_class)]


def _about_what_git_left_out(folder: Path, files: Sequence[Path]) -> Iterator[str]:
    small = (file for file in files if file.stat().st_size < _MAX_POINTER)
    missing = [str(file.relative_to(folder)) for file in small if _LFS_POINTER.match(file.read_bytes())]
    if (modules := folder / ".gitmodules") in files:
        paths = re.findall(r"(?m)^[ \t]*+path = ([^\r\n]++)", source_text(modules))
        present = {str(parent) for file in files for parent in file.relative_to(folder).parents}
        missing += [path for path in paths if path not in present]
    if missing:
        yield (
            f"It lacks the contents of {listed(missing)}, since git keeps submodules and LFS files outside"
            " the repository. Commit the files themselves, or hand in an archive."
        )


def _about_unused_recipes(spec: BotSpec, folder: Path) -> Iterator[str]:
    guessed = (spec.build or "").startswith(tuple(line.partition("{")[0] for line in COMPILERS.values()))
    recipe = next((name for name in (*MAKEFILES, "CMakeLists.txt") if has_file(folder, name)), None)
    if guessed and recipe and not find_manifest(folder):
        yield (
            f"Its {recipe} is not used: it is built with {quoted(str(spec.build))}."
            " To build it in another way, give it a bot.yml with a `build`."
        )
