"""Java as javac, Eclipse, IntelliJ, Maven and Gradle lay it out."""

import os
import re
import shlex
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from arena.packaging.languages import Commands
from arena.packaging.layout.sources import Source

# Comments, strings and characters.
_NOISE = re.compile(r"""(?s)/\*.*?(?:\*/|\Z)|//[^\n]*|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])\'""")
_TOKEN = re.compile(r"[{}]|\bvoid\s+main\b|\b(public\s++(?:\w++\s++){0,2})?(?:class|record)\s++(\w+)")
_TEST_LIBRARY = re.compile(r"\bimport\s+(?:static\s+)?(?:org\.junit|junit|org\.testng)\b")
_RESOURCES = ("resources", "res")


class Outline(NamedTuple):
    package: str
    public: str | None
    main: str  # the full name of the class to start
    has_main: bool


def outline(source: Source) -> Outline:
    code = _NOISE.sub(" ", source.text)
    depth, classes, public, main = 0, [source.path.stem], None, None
    for token in _TOKEN.finditer(code):
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif not token[2]:
            main = main or classes[-1]
        elif depth == 0:
            classes.append(token[2])
            public = token[2] if token[1] else public
    declared = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    package, name = declared[1] if declared else "", main or public or classes[-1]
    return Outline(package, public, f"{package}.{name}" if package else name, main is not None)


def package_root(source: Source) -> Path:
    """The folder above the file's package, or its own if it does not lie where its package says."""
    parts, folder = tuple(filter(None, outline(source).package.split("."))), source.path.parent
    return folder.parents[len(parts) - 1] if parts and folder.parts[-len(parts) :] == parts else folder


def package_roots(sources: Sequence[Source]) -> set[Path]:
    return {package_root(source) for source in sources if source.extension == ".java"}


def one_file(source: Source, name: str) -> Commands:
    """javac insists that a file bears its public class's name, which a renamed submission does not."""
    _, public, main, _ = outline(source)
    steps = []
    if public and name != f"{public}.java":
        steps.append(f"mkdir -p renamed && cp {shlex.quote(name)} renamed/{public}.java")
        name = f"renamed/{public}.java"
    steps.append(f"javac -encoding UTF-8 -d classes {shlex.quote(name)}")
    return Commands(("java", "-cp", "classes", main), " && ".join(steps))


def finds_the_rest(entry: Source, sources: Sequence[Source], workdir: Path) -> bool:
    """Whether javac need be given only this file, as the others lie where their packages say."""
    others = [source for source in sources if source.extension in (".java", ".jar") and source != entry]
    return entry.path.parent == workdir and not any(
        other.extension == ".jar"
        or other.path.parent == workdir
        or (outline(other).package and package_root(other) != workdir)
        for other in others
    )


def project(entry: Source, sources: Sequence[Source], workdir: Path) -> Commands:
    """An editor also puts the files beside the sources on the class path, with resources and jars."""
    java = [source for source in sources if _is_compiled(source)]
    roots = dict.fromkeys(package_root(source) for source in java)
    resources = [root.with_name(name) for root in roots for name in _RESOURCES if root != workdir]
    jars = [os.path.relpath(source.path, workdir) for source in sources if source.extension == ".jar"]
    folders = [os.path.relpath(folder, workdir) for folder in (*roots, *resources) if os.path.isdir(folder)]
    libraries = f" -cp {shlex.quote(':'.join(jars))}" if jars else ""
    build = f"javac -encoding UTF-8 -d classes{libraries} {' '.join(_file_words(java, workdir))}"
    return Commands(("java", "-cp", ":".join(["classes", *folders, *jars]), outline(entry).main), build)


def _is_compiled(source: Source) -> bool:
    """Eclipse adds a module-info.java, which would shut out the jars."""
    is_java = source.path.suffix == ".java" and source.path.stem != "module-info"
    return is_java and not _TEST_LIBRARY.search(source.text)


def _file_words(java: Sequence[Source], workdir: Path) -> list[str]:
    """A folder whose files all count is given by a pattern, to keep the command short."""
    words = []
    for folder, group in groupby((source.path for source in java), lambda path: path.parent):
        names = [path.name for path in group]
        whole = len(names) == len([*folder.glob("*.java")])
        place = shlex.quote(f"./{os.path.relpath(folder, workdir)}".removesuffix("/."))
        words += [f"{place}/*.java"] if whole else [f"{place}/{shlex.quote(name)}" for name in names]
    return words
