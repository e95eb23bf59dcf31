"""C, C++ and Go in several files, with no project file that says how to build them."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from arena.packaging.languages import COMPILERS, Commands, as_argument
from arena.packaging.layout.sources import HEADERS, Source

C_FAMILY = (".c", ".cpp", ".cc", ".cxx")

_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|//[^\n]*")
_INCLUDE = re.compile(r"""(?m)^[ \t]*+#[ \t]*+include[ \t]*+["<]([^">\n\0]{1,200})""")
_MAIN = {
    **dict.fromkeys(C_FAMILY, re.compile(r"(?:\b(?:int|void|auto|signed|int32_t)\s++|^)main\s*+\(", re.M)),
    ".go": re.compile(r"\bfunc\s++main\s*+\("),
    ".rs": re.compile(r"\bfn\s++main\s*+\("),
}


def has_main(source: Source) -> bool:
    return bool(_MAIN[source.extension].search(_COMMENT.sub(" ", source.text)))


def has_c(sources: Sequence[Source]) -> bool:
    return any(source.extension in C_FAMILY for source in sources)


def c_companions(entry: Source, sources: Sequence[Source]) -> list[Source]:
    """The other files to compile: not those that are included, nor those that are programs themselves."""
    included = {Path(name).name for source in sources for name in _INCLUDE.findall(source.text)}
    others = (source for source in sources if source.extension in C_FAMILY and source != entry)
    return [other for other in others if not (other.path.name in included or has_main(other))]


def c_commands(entry: Source, sources: Sequence[Source], workdir: Path) -> Commands:
    files = [entry, *c_companions(entry, sources)]
    flags = [f"-I{os.path.relpath(folder, workdir)}" for folder in _include_folders(sources)]
    plain = _names((file for file in files if file.extension == ".c"), workdir)
    plus = _names((file for file in files if file.extension != ".c"), workdir)
    steps = []
    if plain and plus:
        steps.append(f"cc -O2 -r -nostdlib -o plain-c.o {shlex.join(flags + plain)}")
        plus.append("plain-c.o")
    steps.append(COMPILERS[".cpp" if plus else ".c"].format(source=shlex.join(flags + (plus or plain))))
    return Commands(("./bot",), " && ".join(steps))


def go_commands(entry: Source, sources: Sequence[Source], workdir: Path) -> Commands:
    folder = entry.path.parent
    beside = [source for source in sources if source.extension == ".go" and source.path.parent == folder]
    files = [entry, *(file for file in beside if not (has_main(file) or file.path.stem.endswith("_test")))]
    return Commands(("./bot",), COMPILERS[".go"].format(source=shlex.join(_names({*files}, workdir))))


def _names(sources: Iterable[Source], workdir: Path) -> list[str]:
    return sorted(as_argument(source.path, workdir) for source in sources)


def _include_folders(sources: Sequence[Source]) -> list[Path]:
    """Where the project's own headers are, that do not lie where the file that includes them says."""
    headers = {source.path.name: source.path for source in sources if source.extension in HEADERS}
    folders = set()
    for source in sources:
        for name in map(Path, _INCLUDE.findall(source.text)):
            header = headers.get(name.name)
            named = header and header.parts[-len(name.parts) :] == name.parts
            if header and named and not os.path.exists(source.path.parent / name):
                folders.add(header.parents[len(name.parts) - 1])
    return sorted(folders)
