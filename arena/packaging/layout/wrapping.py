"""Tells the folders that merely wrap a bot from those that are part of it."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from arena.packaging.languages import EXECUTABLE_MAGIC, EXTENSIONS
from arena.packaging.layout import java, scripts
from arena.packaging.layout.sources import find_sources, listed, quoted_paths
from arena.packaging.manifest import find_manifest
from arena.reading.suggest import quoted

_PAPERWORK = re.compile(
    r"(?i)(?:readme|licen[cs]e|copying|authors)(?:\.\w+)?|.*\.(?:pdf|docx?|odt)"
    r"|\.(?:git.*|DS_Store|idea|vscode|_.*)|__MACOSX"
)


def unwrapped(folder: Path, links: Collection[Path] = ()) -> Path:
    """The folder with the bot.yml, or else the innermost that holds all but the paperwork.

    `links` are about to be made, and count as files.
    """
    chain = [folder]
    while not find_manifest(folder):
        entries = [entry for entry in folder.iterdir() if not _PAPERWORK.fullmatch(entry.name)]
        visible = [entry for entry in entries if not entry.name.startswith(".")]
        inner = [entry for entry in visible if entry.is_dir() and not entry.is_symlink()]
        ways = [entry for entry in inner if find_manifest(entry)] or inner
        if len(ways) != 1 or any(map(_looks_like_code, visible)):
            return _outermost_needed(chain, links)
        chain.append(folder := ways[0])
    return folder


def left_out_warnings(root: Path, folder: Path) -> tuple[str, ...]:
    """For a bot that was handed in as `root`, and has its bot.yml further in."""
    names = [str(path.relative_to(root)) for path in _left_out(root, folder)]
    warning = (
        f"Left out: {listed(names)}. The bot has only the files in {quoted(str(folder.relative_to(root)))},"
        " where its bot.yml is. Move in any that it needs."
    )
    return (warning,) if names else ()


def _left_out(root: Path, folder: Path) -> list[Path]:
    """What lies in `root` but outside the bot's folder, and is not paperwork."""
    around = [parent for parent in folder.parents if parent.is_relative_to(root)]
    entries = (entry for parent in around for entry in parent.iterdir() if entry not in (folder, *around))
    return sorted(entry for entry in entries if not _PAPERWORK.fullmatch(entry.name))


def _outermost_needed(chain: list[Path], links: Collection[Path]) -> Path:
    root, innermost = chain[0], chain[-1]
    if root == innermost:
        return root
    needed = {path.parent for path in (*_left_out(root, innermost), *links)}
    # A source may name the folders above it: as its package, or in a path such as `src/weights.txt`.
    sources = find_sources(innermost)
    paths = [path for path in quoted_paths(sources, root) if "/" in path and not path.startswith("..")]
    needed |= {folder for folder in chain if any(os.path.exists(folder / path) for path in paths)}
    needed |= java.package_roots(sources)
    needed |= {folder for source in sources for folder in scripts.import_roots(source)}
    return next((folder for folder in chain if folder in needed), innermost)


def _looks_like_code(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix.lower() in EXTENSIONS or file.read(8).startswith((b"#!", *EXECUTABLE_MAGIC))
