"""Which of several scripts starts the others, and how a Python package is started."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from arena.packaging.languages import Commands
from arena.packaging.layout.sources import Source

_LOADING = re.compile(r"(?m)\b(?:require\w*+|import|from|source|use|exec|node|python3?)\b([^\n]{1,200})")


def loaded_by_others(sources: Sequence[Source]) -> set[str]:
    """The names of the scripts that another one loads, without their extensions."""
    names: set[str] = set()
    for source in sources:
        if not source.is_tooling:
            text = " ".join(source.modules() if source.extension == ".py" else _LOADING.findall(source.text))
            names |= {*re.findall(r"\w+", text), *re.findall(r"[\w-]+", text)} - {source.path.stem}
    return names


def import_roots(source: Source) -> set[Path]:
    """The folders above a Python file that it imports from, as when `src/main.py` imports `src.words`."""
    roots: set[Path] = set()
    for module in source.modules():
        parts = module.lstrip(".").split(".")
        if dots := len(module) - len(module.lstrip(".")):
            roots.update(source.path.parents[dots : dots + 1])
        elif parts[0] in source.path.parent.parts and not _has_module(source.path.parent, parts[0]):
            above = (folder.parent for folder in source.path.parents if folder.name == parts[0])
            roots.update([root for root in above if _has_module(root, os.path.join(*parts))][:1])
    return roots


def python_commands(
    entry: Source, sources: Sequence[Source], folder: Path, workdir: Path, as_script: Commands
) -> Commands:
    """Editors put a project's own folder on the module path, where `python3 src/main.py` does not."""
    places = [place for place in entry.path.parents[1:] if place.is_relative_to(folder)]
    tops = {module.partition(".")[0] for source in sources for module in source.modules()} - {""}
    missing = [top for top in tops if not _has_module(entry.path.parent, top)]
    path = [place for place in places if any(_has_module(place, top) for top in missing)]
    *interpreter, script = as_script.run
    arguments = [script]
    if places and any(module.startswith(".") for module in entry.modules()):
        highest = min(import_roots(entry), key=lambda root: len(root.parts))
        root = highest if highest in places else places[0]
        path.insert(0, root)
        arguments = ["-m", ".".join(entry.path.relative_to(root).with_suffix("").parts)]
    if not path:
        return as_script
    setting = ":".join(dict.fromkeys(os.path.relpath(place, workdir) for place in path))
    return Commands(("env", f"PYTHONPATH={setting}", *interpreter, *arguments))


def _has_module(folder: Path, name: str) -> bool:
    return os.path.isdir(folder / name) or os.path.isfile(folder / f"{name}.py")
