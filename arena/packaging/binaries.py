"""Tells which system and processor a compiled program was built for."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from arena.errors import ArenaError
from arena.reading.files import shown

_X86, _X86_64, _ARM, _ARM64 = "32-bit x86", "x86-64", "32-bit ARM", "ARM64"
_ELF_PROCESSORS = {
    **{3: _X86, 62: _X86_64, 40: _ARM, 183: _ARM64},
    **{8: "MIPS", 20: "PowerPC", 21: "64-bit PowerPC", 22: "IBM Z", 243: "RISC-V", 258: "LoongArch"},
}
_ELF_SYSTEMS = {2: "NetBSD", 6: "Solaris", 9: "FreeBSD", 12: "OpenBSD"}
_MACH_PROCESSORS = {7: _X86, 0x1000007: _X86_64, 12: _ARM, 0x100000C: _ARM64}
_WINDOWS_PROCESSORS = {0x14C: _X86, 0x8664: _X86_64, 0x1C4: _ARM, 0xAA64: _ARM64}
# For each kind of machine, its own processor and then those whose programs it can run too.
_RUNS = {
    ("Linux", "x86_64"): (_X86_64, _X86),
    ("Linux", "aarch64"): (_ARM64, _ARM),
    ("macOS", "x86_64"): (_X86_64, _ARM64),
    ("macOS", "arm64"): (_ARM64, _X86_64),
}
_EMULATORS = re.compile(r"(?i)qemu|wine|wsl|rosetta|box64|fex")


class Platform(NamedTuple):
    system: str
    processor: str | None = None

    def __str__(self) -> str:
        return f"{self.system} on {self.processor}" if self.processor else self.system


def built_for(path: Path) -> Platform | None:
    """None for what is not compiled code, such as a script."""
    with path.open("rb") as file:
        start = file.read(4096)

    def number(at: int, size: int, order: Literal["little", "big"] = "little") -> int:
        return int.from_bytes(start[at : at + size], order)

    if start.startswith(b"\x7fELF"):
        machine = number(18, 2, "big" if number(5, 1) == 2 else "little")
        processor = _ELF_PROCESSORS.get(machine, f"processor type {machine}")
        return Platform(_ELF_SYSTEMS.get(number(7, 1), "Linux"), processor)
    if start.startswith((b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe")):
        return Platform("macOS", _MACH_PROCESSORS.get(number(4, 4)))
    # A Java class begins in the same way, but with its version in place of a small count of processors.
    if start.startswith(b"\xca\xfe\xba\xbe") and 0 < number(4, 4, "big") < 20:
        return Platform("macOS")
    if start.startswith(b"MZ") and b"\0" in start:
        return Platform("Windows", _WINDOWS_PROCESSORS.get(number(number(60, 4) + 4, 2)))
    return Platform("WebAssembly") if start.startswith(b"\0asm") else None


def foreign_program(path: Path) -> str | None:
    """A sentence for a program that was built for another kind of machine than this one."""
    built = built_for(path)
    system = platform.system().replace("Darwin", "macOS")
    processors = _RUNS.get((system, platform.machine()), ())
    if built is None or (
        built.system == system and (not processors or built.processor in (None, *processors))
    ):
        return None
    here = Platform(system, processors[0] if processors else None)
    return (
        f"was built for {built}, and this machine is {here}."
        " Hand in the source, so that it is built here, or build it for this machine."
    )


def refuse_foreign(path: Path) -> None:
    if (problem := foreign_program(path)) and not _has_emulator():
        raise ArenaError(f"{shown(path)} {problem}")


def _has_emulator() -> bool:
    with suppress(OSError):
        return any(map(_EMULATORS.match, os.listdir("/proc/sys/fs/binfmt_misc")))
    return False
