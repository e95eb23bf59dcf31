"""How to build and run one source file, and how to get a tool that is missing."""

import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Commands:
    """Both are relative to the bot's folder."""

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

# Comments, strings and characters.
_JAVA_NOISE = re.compile(r"""(?s)/\*.*?(?:\*/|\Z)|//[^\n]*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])\'""")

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
    *(((name,), name, f"brew install {name}") for name in ("ruby", "perl", "bash", "git", "cmake", "pypy3")),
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


def commands_for(source: Path) -> Commands | None:
    """None if neither the file's extension nor its first bytes say what it is."""
    name = f"./{source.name}" if source.name.startswith("-") else source.name
    extension = source.suffix.lower()
    if extension in COMPILERS:
        return Commands(("./bot",), COMPILERS[extension].format(source=shlex.quote(name)))
    with source.open("rb") as file:
        start = file.read(1 << 20)
    if extension == ".java":
        return _java(name, start.decode(errors="replace"))
    if start.startswith(EXECUTABLE_MAGIC):
        return Commands((f"./{source.name}",))

    # Naming the interpreter spares the script a run bit, and a first line with a Unix ending.
    named, usual = _shebang(start), INTERPRETERS.get(extension)
    interpreter = named if named and (not usual or shutil.which(named[0])) else usual
    if interpreter is None:
        return None
    if interpreter[0] in ("python", "python3") and not shutil.which(interpreter[0]):
        interpreter = ("python3" if shutil.which("python3") else sys.executable, *interpreter[1:])
    return Commands((*interpreter, name))


def _shebang(start: bytes) -> tuple[str, ...]:
    match = re.match(rb"(?:\xef\xbb\xbf)?#!([^\r\n\0]{1,255})", start)
    words = os.fsdecode(match[1]).split() if match else []
    if words and Path(words[0]).name == "env":
        words = words[2:] if words[1:2] == ["-S"] else words[1:]
    if words and not shutil.which(words[0]):
        # The author's machine kept the interpreter somewhere else.
        words[0] = Path(words[0]).name
    return tuple(words)


def _java(name: str, source: str) -> Commands:
    """javac insists that a file bears its public class's name, which a renamed submission does not."""
    code = _JAVA_NOISE.sub(" ", source)
    depth, classes, public, main = 0, [Path(name).stem], None, None
    for token in re.finditer(
        r"[{}]|\bvoid\s+main\b|\b(public\s+(?:\w+\s+){0,2})?(?:class|record)\s+(\w+)", code
    ):
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif not token[2]:
            main = main or classes[-1]
        elif depth == 0:
            classes.append(token[2])
            public = token[2] if token[1] else public
    main = main or public or classes[-1]
    if package := re.search(r"\bpackage\s+([\w.]+)\s*;", code):
        main = f"{package[1]}.{main}"

    steps = []
    if public and name != f"{public}.java":
        steps.append(f"mkdir -p renamed && cp {shlex.quote(name)} renamed/{public}.java")
        name = f"renamed/{public}.java"
    steps.append(f"javac -encoding UTF-8 -d classes {shlex.quote(name)}")
    return Commands(("java", "-cp", "classes", main), " && ".join(steps))
