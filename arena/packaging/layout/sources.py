"""The source files of a project, and the paths that they name."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from arena.packaging.languages import EXTENSIONS, extension_of, source_text
from arena.reading.files import MB
from arena.reading.suggest import quoted

HEADERS = (".h", ".hh", ".hpp", ".hxx")

# A stranger's upload must not take long to look through. What lies deeper than this is vendored code.
_MAX_SOURCES, _MAX_TEXT, _MAX_NAMES = 2_000, 16 * MB, 500
_MAX_LISTED = 5
# What tools write, and what is no part of the program.
_SKIPPED = re.compile(
    r"(?i)\..*|__pycache__|__MACOSX|node_modules|venv|site-packages|CMakeFiles|cmake-build-.*|target"
    r"|tests?|__tests__|testdata|examples|benches|backup"
)
_TOOLING = re.compile(
    r"(?i:setup|build|compile|conftest|train|tests?|test[_-].*|.*[_.-]test|.*\.config)|.*Tests?"
)
_QUOTED_PATH = re.compile(r"""(?=["'`]([^"'`\n\0/][^"'`\n\0]{0,199})["'`])""")
_PYTHON_IMPORT = re.compile(
    r"(?m)^[ \t]*+(?:from[ \t]++([\w.]++)[ \t]++)?import[ \t]++(?:\(\s*+)?([^\n#;]{1,500})"
)


@dataclass(frozen=True)
class Source:
    path: Path

    @cached_property
    def text(self) -> str:
        return "" if self.extension == ".jar" else source_text(self.path)

    @property
    def extension(self) -> str:
        return extension_of(self.path)

    @property
    def name(self) -> str:
        return self.path.stem.lower()

    @property
    def is_tooling(self) -> bool:
        """Named like a test, or like a script that builds or trains the bot."""
        return bool(_TOOLING.fullmatch(self.path.stem))

    def modules(self) -> set[str]:
        """What a Python file may import. `from a import b` gives `a` and `a.b`, and leading dots are kept."""
        found = set()
        imports = _PYTHON_IMPORT.finditer(self.text) if self.extension == ".py" else ()
        for package, imported in (match.groups("") for match in islice(imports, _MAX_NAMES)):
            names = re.findall(r"(?:^|,)\s*+([\w.]+)", imported)
            prefix = f"{package}." if package.strip(".") else package
            found |= {package, *(prefix + name for name in names)}
        return set(sorted(found - {""})[:_MAX_NAMES])


def find_sources(folder: Path) -> list[Source]:
    """The nearest first. With headers and jars, and without tests and what tools have written."""
    found, size = [], 0
    for path in _entries(folder):
        is_source = path.suffix.lower() in (*EXTENSIONS, *HEADERS) and not path.name.startswith(".")
        if is_source and os.path.isfile(path):
            found.append(Source(path))
            size += len(found[-1].text)
        if len(found) == _MAX_SOURCES or size > _MAX_TEXT:
            break
    return found


def quoted_paths(sources: Sequence[Source], folder: Path) -> list[str]:
    """The texts in quotes that could be the relative path of some data in the folder."""
    names = {path.name for path in _entries(folder) if path.suffix not in (*EXTENSIONS, *HEADERS)}
    texts = {text for source in sources for text in _QUOTED_PATH.findall(source.text)}
    paths = {text.replace("\\\\", "/").replace("\\", "/") for text in texts}
    return sorted(path for path in paths if path.rstrip("/").rpartition("/")[2] in names)[:_MAX_NAMES]


def has_file(folder: Path, *names: str) -> bool:
    return any(os.path.isfile(folder / name) for name in names)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED:,} more" if names[_MAX_LISTED:] else ""
    return ", ".join(map(quoted, names[:_MAX_LISTED])) + more


def _entries(folder: Path) -> Iterator[Path]:
    folders = [folder]
    for current in islice(folders, _MAX_SOURCES):
        entries = sorted(current.iterdir()) if os.access(current, os.R_OK | os.X_OK) else []
        yield from entries
        folders += [
            path for path in entries if not path.is_symlink() and path.is_dir() and not _is_skipped(path)
        ]


def _is_skipped(folder: Path) -> bool:
    return bool(_SKIPPED.fullmatch(folder.name)) or os.path.exists(folder / "pyvenv.cfg")
