"""Tells which system and processor a compiled program was built for."""

import platform
import re
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.files import shown

_LINUX = rb"\x7fELF...[\0\3].{10}"
# How the file begins. The first that fits counts.
_HEADERS = {
    "Linux on x86-64": _LINUX + rb"\x3e\0",
    "Linux on 32-bit x86": _LINUX + rb"\x03\0",
    "Linux on ARM64": _LINUX + rb"\xb7\0",
    "Linux on 32-bit ARM": _LINUX + rb"\x28\0",
    "another Unix or processor": rb"\x7fELF",
    "macOS on x86-64": rb"\xcf\xfa\xed\xfe\x07",
    "macOS on ARM64": rb"\xcf\xfa\xed\xfe\x0c",
    "macOS": rb"\xca\xfe\xba\xbe\0\0\0[\x01-\x13]",  # a Java class has its version in place of this count
    "Windows": rb"MZ.*\0",
}
# For each kind of machine, its own programs and then the others that it can run.
_RUNS = {
    ("Linux", "x86_64"): ("Linux on x86-64", "Linux on 32-bit x86"),
    ("Linux", "aarch64"): ("Linux on ARM64", "Linux on 32-bit ARM"),
    ("Darwin", "x86_64"): ("macOS on x86-64", "macOS on ARM64", "macOS"),
    ("Darwin", "arm64"): ("macOS on ARM64", "macOS on x86-64", "macOS"),
}


def built_for(path: Path) -> str | None:
    """None for what is not compiled code, such as a script."""
    with path.open("rb") as file:
        start = file.read(64)
    return next((name for name, header in _HEADERS.items() if re.match(header, start, re.DOTALL)), None)


def refuse_foreign(path: Path) -> None:
    built, runs = built_for(path), _RUNS.get((platform.system(), platform.machine()))
    if built and runs and built not in runs:
        raise ArenaError(
            f"{shown(path)} was built for {built}, and this machine is {runs[0]}."
            " Hand in the source, so that it is built here, or build it for this machine."
        )
