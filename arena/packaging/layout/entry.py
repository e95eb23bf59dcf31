"""Finds the file with which a project's program begins."""

import re
from collections.abc import Sequence
from pathlib import Path

from arena.packaging.languages import COMPILERS, EXTENSIONS, INTERPRETERS, source_text
from arena.packaging.layout import compiled, java, scripts
from arena.packaging.layout.projects import has_file
from arena.packaging.layout.sources import Source, needs_manifest
from arena.packaging.packages.declared import GRADLE_FILES
from arena.packaging.starters import python_libraries
from arena.reading.suggest import quoted

ENTRY_NAMES = ("bot", "main")

_MORE_ENTRY_NAMES = ("__main__", "index", "app")
_MAIN_CLASS = re.compile(r"(?i)main-?class(?:Name|\.set)?\W{1,6}([\w.]+)")


def obvious_entry(folder: Path) -> Source | None:
    """The folder's only source file, or its one script that is called bot or main."""
    files = [file for file in sorted(folder.iterdir()) if file.is_file() and not file.name.startswith(".")]
    sources = [file for file in files if file.suffix.lower() in EXTENSIONS] or files
    without_library = [file for file in sources if file.name not in python_libraries()]
    named = [
        file for file in sources if file.stem.lower() in ENTRY_NAMES and file.suffix.lower() in INTERPRETERS
    ]
    return next((Source(files[0]) for files in (sources, without_library, named) if len(files) == 1), None)


def is_helper(source: Source, sources: Sequence[Source]) -> bool:
    """Whether a source on top, such as `train.py`, only serves a program that begins further in."""
    others = [other for other in sources if other != source and not other.is_tooling]
    mains = [other for other in others if _could_begin(other, set())]
    mains = [main for main in mains if main.extension not in INTERPRETERS or main.path.stem in ENTRY_NAMES]
    if not mains or source.extension not in EXTENSIONS or source.extension == ".jar":
        return False
    return source.is_tooling or not _could_begin(source, scripts.loaded_by_others(mains))


def find_entry(folder: Path, sources: Sequence[Source]) -> Source:
    """Of the files that could begin a program, the only one, or the only one that is named for it."""
    loaded = scripts.loaded_by_others(sources)
    starts = [source for source in sources if _could_begin(source, loaded)]
    declared = _declared_main_classes(folder)
    for chosen in (
        starts,
        [
            source
            for source in starts
            if source.extension == ".java" and java.outline(source).main in declared
        ],
        [source for source in starts if source.path.stem.lower() in ENTRY_NAMES],
        [source for source in starts if source.path.stem.lower() in (*ENTRY_NAMES, *_MORE_ENTRY_NAMES)],
        [source for source in starts if not source.is_tooling],
    ):
        if len(chosen) == 1:
            return chosen[0]
    if len(sources) == 1:
        return sources[0]
    if not starts:
        raise needs_manifest(folder, "several source files, of which none begins a program")
    names = [quoted(str(source.path.relative_to(folder))) for source in starts[:2]]
    raise needs_manifest(folder, f"several source files that could be the bot, such as {' and '.join(names)}")


def _could_begin(source: Source, loaded: set[str]) -> bool:
    if source.extension == ".java":
        return java.outline(source).has_main
    if source.extension in COMPILERS:
        return compiled.has_main(source)
    is_library = source.extension == ".jar" or source.path.name in ("__init__.py", *python_libraries())
    return source.extension in INTERPRETERS and not is_library and source.path.stem not in loaded


def _declared_main_classes(folder: Path) -> list[str]:
    names = ("pom.xml", *GRADLE_FILES, "META-INF/MANIFEST.MF", "src/META-INF/MANIFEST.MF")
    texts = (source_text(folder / name) for name in names if has_file(folder, name))
    return [name for text in texts for name in _MAIN_CLASS.findall(text)]
