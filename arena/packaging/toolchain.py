"""Finds the interpreters and compilers outside the system's folders, so that the sandbox can show them."""

import os
import platform
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

# A script or a makefile may call any of these without the roster naming it.
_USUAL = """python3 python pypy3 node deno bun java javac kotlinc cc gcc c++ g++ clang make cmake
    rustc cargo go ruby perl bash lua php dotnet ghc julia zig"""
# Where a version manager keeps its toolchains, which its launchers would look for under HOME.
_MANAGERS = {
    "PYENV_ROOT": ".pyenv",
    "RBENV_ROOT": ".rbenv",
    "ASDF_DATA_DIR": ".asdf",
    "RUSTUP_HOME": ".rustup",
}
_INHERITED = ("PYENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN", "JAVA_HOME", "GOROOT", "LD_LIBRARY_PATH")
# The order of a set follows from the hash seed. Go, Rust, Java, Ruby and Lua have no such variable.
_HASH_SEEDS = {
    **dict.fromkeys(("PYTHONHASHSEED", "PERL_HASH_SEED", "PERL_PERTURB_KEYS"), "0"),
    "SWIFT_DETERMINISTIC_HASHING": "1",
}


def environment() -> dict[str, str]:
    """All that a bot inherits."""
    chosen = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    managers = {name: str(folder) for name, folder in _managers().items()}
    return {"PATH": _search_path(), "LANG": "C.UTF-8", **_HASH_SEEDS, **chosen, **managers}


@cache
def machine() -> str:
    """What a program built here may rely on: the system, its C library and the processor's features."""
    features = ""
    with suppress(OSError), Path("/proc/cpuinfo").open() as about:
        features = next((line for line in about if re.match("flags|Features|isa", line)), "")
    return " ".join([platform.system(), platform.machine(), *platform.libc_ver(), *features.split()])


def toolchains(programs: Iterable[str], folder: Path, private: Iterable[Path]) -> set[Path]:
    """What must be readable for the usual tools and these programs, run from `folder`, to work."""
    shared = {Path.home(), Path.home() / ".local", *private}
    shared |= {parent for path in shared for parent in path.parents}
    found = {*_managers().values()}
    for program in (*_USUAL.split(), *programs):
        for file in _launch_chain(program, folder):
            found.update(_installation(file, shared))
    return found | {path.resolve() for path in found}


def behind_shim(program: str) -> str:
    """What a version manager's shim would run. A shim takes ten times as long to start as Python does."""
    shim = _which(program, _search_path())
    return _ask_manager(Path(shim)) or program if shim and Path(shim).parent.name == "shims" else program


@cache
def _ask_manager(shim: Path) -> str | None:
    root = shim.parent.parent
    for manager in ("pyenv", "rbenv"):
        if root.name.lstrip(".") == manager and (
            path := shutil.which(manager, path=f"{root}/bin:{_search_path()}")
        ):
            asked = subprocess.run([path, "which", shim.name], capture_output=True, text=True)
            return asked.stdout.strip() if asked.returncode == 0 else None
    return None


def _search_path() -> str:
    return os.pathsep.join(dict.fromkeys(filter(os.path.isabs, os.get_exec_path())))


def _managers() -> dict[str, Path]:
    folders = {name: Path(os.environ.get(name) or Path.home() / usual) for name, usual in _MANAGERS.items()}
    return {name: folder for name, folder in folders.items() if os.path.isdir(folder)}


@cache
def _which(program: str, search_path: str) -> str | None:
    return shutil.which(program, path=search_path)


def _launch_chain(program: str, folder: Path) -> Iterator[Path]:
    """The program's file and the links that lead to it, then the same for a script's interpreter.

    A bot's own files are not trusted to say what it may read: an interpreter that they name counts only
    if it bears a usual tool's name.
    """
    own = "/" in program and not os.path.isabs(program)
    located = str(folder / program) if own else _which(program, _search_path())
    for _ in range(16):
        if not located or not os.path.isfile(located):
            return
        file = Path(os.path.normpath(located))
        if not own or (is_usual_tool(file) and not file.is_relative_to(folder)):
            yield file
        if file.is_symlink():
            located = str(file.parent / file.readlink())
        else:
            located = _which(interpreter, _search_path()) if (interpreter := _interpreter(file)) else None


def is_usual_tool(file: Path) -> bool:
    named_like_one = file.name.rstrip("0123456789.") in _USUAL.split() and file.parent.name in (
        "bin",
        "shims",
    )
    return named_like_one and os.path.isfile(file) and os.access(file, os.X_OK)


def _interpreter(script: Path) -> str | None:
    with suppress(OSError, ValueError, StopIteration), script.open("rb") as file:
        if file.read(2) == b"#!":
            words = shlex.split(os.fsdecode(file.readline(256)))
            return next(word for word in words if Path(word).name != "env" and not word.startswith("-"))
    return None


def _installation(file: Path, shared: set[Path]) -> Iterator[Path]:
    yield file
    if file.parent.name not in ("bin", "shims"):
        return
    prefix = file.parent.parent
    if prefix in shared:
        # Such as ~/.local, or a venv made in the contest's own folder: the rest of it is the user's.
        yield from (prefix / part for part in ("lib", "lib64", "libexec", "pyvenv.cfg"))
    elif any(os.path.isdir(prefix / part) for part in ("lib", "libexec", "pkg")):
        yield prefix
    elif prefix.name == ".cargo":  # beside the launchers lie the user's credentials
        yield file.parent
    if (base := _base_of_venv(prefix)) and base not in shared:
        yield base


def _base_of_venv(prefix: Path) -> Path | None:
    with suppress(OSError):
        for line in (prefix / "pyvenv.cfg").read_text(errors="replace").splitlines():
            key, _, value = map(str.strip, line.partition("="))
            if key == "home":
                return Path(value).parent
    return None
