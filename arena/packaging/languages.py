"""The languages that need no bot.yml, and how to get a tool that is missing."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Commands:
    """Both are relative to the folder that they are run in."""

    run: tuple[str, ...]
    build: str | None = None


INTERPRETERS = {
    ".py": ("python3",),
    ".js": ("node",),
    ".mjs": ("node",),
    ".cjs": ("node",),
    ".rb": ("ruby",),
    ".pl": ("perl",),
    ".sh": ("bash",),
    ".bash": ("bash",),
    ".lua": ("lua",),
    ".php": ("php",),
    ".jar": ("java", "-jar"),
}
COMPILERS = {
    ".c": "cc -O2 -o bot {source} -lm",
    **dict.fromkeys((".cpp", ".cc", ".cxx"), "c++ -std=c++20 -O2 -o bot {source}"),
    ".rs": "rustc -O --edition 2021 --crate-name bot -o bot {source}",
    ".go": "go build -o bot {source}",
}
EXTENSIONS = (*INTERPRETERS, *COMPILERS, ".java")

# ELF, and Mach-O for one processor or several.
EXECUTABLE_MAGIC = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\2")

# As a `run`, this stands for whichever program the build makes. Only its makefile knows the name.
BUILT_PROGRAM = "./built-program"
# How the code begins that `python3 -c` is given, to start the function that a pyproject.toml names.
CALL_A_FUNCTION = "import sys; sys.path.insert(0, "

# The programs, Debian's package for them, and the command on macOS.
_PACKAGES = (
    (("cc", "gcc", "c++", "g++", "make"), "build-essential", "xcode-select --install"),
    (("clang", "clang++"), "clang", "xcode-select --install"),
    (("java", "javac"), "default-jdk", "brew install openjdk"),
    (("node",), "nodejs", "brew install node"),
    (("npm", "npx"), "npm", "brew install node"),
    (("go",), "golang-go", "brew install go"),
    (("rustc", "cargo"), "cargo", "brew install rust"),
    (("python3",), "python3", "brew install python"),
    (("lua",), "lua5.4", "brew install lua"),
    (("php",), "php-cli", "brew install php"),
    (("mvn",), "maven", "brew install maven"),
    *(((name,), name, f"brew install {name}") for name in ("ruby", "perl", "bash", "git", "pypy3")),
    *(((name,), name, f"brew install {name}") for name in ("cmake", "gradle")),
)


def install_hint(program: str) -> str | None:
    """A sentence that says how to get the program on this system, if it is a well-known one."""
    name = Path(program).name
    if name in ("python", "py"):
        return "Write `python3` instead."
    for programs, package, on_macos in _PACKAGES:
        if name in programs:
            if sys.platform == "darwin":
                return f"Install it with: {on_macos}"
            return f"On Debian or Ubuntu, install it with: sudo apt install {package}"
    return None


def extension_of(path: Path) -> str:
    """Letter case does not matter, except that `.C` is C++ to every compiler."""
    return ".cpp" if path.suffix == ".C" else path.suffix.lower()


def source_text(path: Path) -> str:
    """Enough of a file to find names in. They are ASCII, so without its zeros even UTF-16 will do."""
    with path.open("rb") as file:
        return file.read(1 << 20).replace(b"\0", b"").decode("utf-8-sig", errors="ignore")


def as_argument(path: Path, workdir: Path) -> str:
    name = os.path.relpath(path, workdir)
    return f"./{name}" if name.startswith("-") else name


def shebang(script: Path) -> tuple[str, ...]:
    with script.open("rb") as file:
        match = re.match(rb"(?:\xef\xbb\xbf)?#!([^\r\n\0]{1,255})", file.read(512))
    words = os.fsdecode(match[1]).split() if match else []
    if words and Path(words[0]).name == "env":
        words = words[2:] if words[1:2] == ["-S"] else words[1:]
    if words[:2] == ["uv", "run"]:  # it would fetch packages at each start, which a bot cannot
        return ("python3",)
    if words and not shutil.which(words[0]):
        # The author's machine kept the interpreter somewhere else.
        words[0] = Path(words[0]).name
    return tuple(words)
