"""A folder without a bot.yml: where its project lies, which file begins it, and where that is started."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.languages import COMPILERS, EXTENSIONS, INTERPRETERS, source_text
from arena.packaging.layout import compiled, java, scripts
from arena.packaging.layout.sources import Source, find_sources, has_file, listed, quoted_paths
from arena.packaging.packages.declared import GRADLE_FILES, PROJECT_FILES
from arena.packaging.starters import python_libraries
from arena.reading.files import shown

ENTRY_NAMES = ("bot", "main")
SOURCE_FOLDERS = ("src", "source", "sources", "app", "cmd")

_MAIN_CLASS = re.compile(r"(?i)main-?class(?:Name|\.set)?\W{1,6}([\w.]+)")
_NAME_A_MAIN_CLASS = ("pom.xml", *GRADLE_FILES, "META-INF/MANIFEST.MF", "src/META-INF/MANIFEST.MF")


@dataclass(frozen=True)
class Project:
    folder: Path

    @cached_property
    def sources(self) -> list[Source]:
        return find_sources(self.folder)

    @cached_property
    def home(self) -> Path:
        """Data may lie beside a folder that holds the whole project."""
        home, roots = self.folder, java.package_roots(self.sources)
        while not has_file(home, *PROJECT_FILES) and home not in roots:
            ways = {home / source.path.relative_to(home).parts[0] for source in self.sources}
            if len(ways) != 1 or not (inner := ways.pop()).is_dir():
                break
            if inner.name.lower() in SOURCE_FOLDERS and not has_file(inner, *PROJECT_FILES):
                break
            home = inner
        return home

    @cached_property
    def starts(self) -> list[Source]:
        loaded = scripts.loaded_by_others(self.sources)
        return [source for source in self.sources if _could_begin(source, loaded)]

    def only_serves(self, top: Source) -> bool:
        """Whether a source on top, such as `train.py`, serves a program that begins further in."""
        others = [it for it in self.sources if it != top and not it.is_tooling and _could_begin(it, set())]
        mains = [it for it in others if it.extension not in INTERPRETERS or it.path.stem in ENTRY_NAMES]
        is_source = top.extension in EXTENSIONS and top.extension != ".jar"
        return bool(mains and is_source) and (
            top.is_tooling or not _could_begin(top, scripts.loaded_by_others(mains))
        )

    def entry(self) -> Source:
        recipes = (source_text(self.home / name) for name in _NAME_A_MAIN_CLASS if has_file(self.home, name))
        declared, starts = _MAIN_CLASS.findall("\n".join(recipes)), self.starts
        for chosen in (  # the first of these that is one file
            starts,
            [it for it in starts if it.extension == ".java" and java.outline(it).main in declared],
            [it for it in starts if it.name in ENTRY_NAMES],
            [it for it in starts if it.name in (*ENTRY_NAMES, "__main__", "index", "app")],
            [it for it in starts if not it.is_tooling],
            self.sources,
        ):
            if len(chosen) == 1:
                return chosen[0]
        names = listed([str(source.path.relative_to(self.home)) for source in starts or self.sources])
        raise self.refusal(
            f"several source files that could be the bot: {names}" if names else "no source file"
        )

    def workdir(self, entry: Source) -> Path:
        """Some editors start a program in the project's folder and some in its own. Its paths tell which."""
        first = self.home / entry.path.relative_to(self.home).parts[0]
        in_place = first == entry.path or first.name.lower() in SOURCE_FOLDERS
        if not (in_place or has_file(self.home, *PROJECT_FILES) or self.home in java.package_roots([entry])):
            raise self.refusal("source files in several folders")  # as in a folder of several bots
        if entry.path.parent == self.folder:
            return self.folder
        places = [self.home, *(it for it in reversed(entry.path.parents) if it.is_relative_to(self.folder))]
        paths = quoted_paths(self.sources, self.folder)
        found = {place: {path for path in paths if self._holds(place / path)} for place in places}
        wanted = set[str]().union(*found.values())
        if wanted not in found.values():
            raise self.refusal(f"no one folder to start in, as it names {listed(sorted(wanted))}")
        return next(place for place in places if found[place] == wanted)

    def refusal(self, reason: str) -> ArenaError:
        return ArenaError(
            f"{shown(self.folder)} has no bot.yml, and {reason}."
            " Add a bot.yml whose `run` says how to start the bot, as in `run: python3 bot.py`."
        )

    def _holds(self, path: Path) -> bool:
        return Path(os.path.normpath(path)).is_relative_to(self.folder) and os.path.isfile(path)


def on_top(folder: Path) -> Source | None:
    """The folder's only source file, or its one script that is called bot or main."""
    files = [Source(file) for file in sorted(folder.iterdir()) if file.is_file() and file.name[0] != "."]
    sources = [file for file in files if file.extension in EXTENSIONS] or files
    without_library = [file for file in sources if file.path.name not in python_libraries()]
    named = [file for file in sources if file.name in ENTRY_NAMES and file.extension in INTERPRETERS]
    return next((chosen[0] for chosen in (sources, without_library, named) if len(chosen) == 1), None)


def _could_begin(source: Source, loaded: set[str]) -> bool:
    if source.extension == ".java":
        return java.outline(source).has_main
    if source.extension in COMPILERS:
        return compiled.has_main(source)
    is_library = source.extension == ".jar" or source.path.name in ("__init__.py", *python_libraries())
    return source.extension in INTERPRETERS and not is_library and source.path.stem not in loaded
