"""The source files of a project, and the paths that they name."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.languages import EXTENSIONS, source_text
from arena.reading.files import shown
from arena.reading.suggest import quoted

HEADERS = (".h", ".hh", ".hpp", ".hxx")
MAX_SOURCES = 2_000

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
        return source_text(self.path)

    @property
    def extension(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_tooling(self) -> bool:
        """Named like a test, or like a script that builds or trains the bot."""
        return bool(_TOOLING.fullmatch(self.path.stem))

    def modules(self) -> set[str]:
        """What a Python file may import. `from a import b` gives `a` and `a.b`, and leading dots are kept."""
        found = set()
        for package, listed in _PYTHON_IMPORT.findall(self.text) if self.extension == ".py" else ():
            names = re.findall(r"(?:^|,)\s*+([\w.]+)", listed)
            prefix = f"{package}." if package.strip(".") else package
            found |= {package, *(prefix + name for name in names)}
        return found - {""}

    def data_paths(self) -> set[str]:
        """Each quoted text that could be the relative path of a file of data."""
        texts = (re.sub(r"\\+", "/", text) for text in _QUOTED_PATH.findall(self.text))
        return {text for text in texts if text.strip("./") and not text.endswith((*EXTENSIONS, *HEADERS))}


def find_sources(folder: Path) -> list[Source]:
    """With headers and jars, and without tests and what tools have written."""
    found = []
    for path in _files(folder):
        if path.suffix.lower() in (*EXTENSIONS, *HEADERS):
            found.append(Source(path))
        if len(found) > MAX_SOURCES:
            raise needs_manifest(folder, f"more than {MAX_SOURCES:,} source files")
    return found


def needs_manifest(folder: Path, reason: str) -> ArenaError:
    return ArenaError(
        f"{shown(folder)} has no bot.yml, and {reason}."
        " Add a bot.yml that says how to start the bot, as in `run: python3 bot.py`."
    )


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED:,} more" if names[_MAX_LISTED:] else ""
    return ", ".join(map(quoted, names[:_MAX_LISTED])) + more


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_skipped(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def _is_skipped(folder: Path) -> bool:
    return bool(_SKIPPED.fullmatch(folder.name)) or os.path.exists(folder / "pyvenv.cfg")
