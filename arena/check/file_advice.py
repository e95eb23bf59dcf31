"""Advice for what is wrong with a bot's files: how a script was saved, or where a file lies."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from arena.packaging.binaries import built_for, foreign_program
from arena.packaging.spec import BotSpec
from arena.process.command import Command
from arena.process.sandbox.policy import SYSTEM
from arena.reading.files import shown

_NOT_FOUND = re.compile(
    r"no such file|permission denied|not found|cannot (?:find|open|load)|can't (?:open|locate)"
    r"|no module|ENOENT",
    re.IGNORECASE,
)
_MODULE = re.compile(r"(?:No module named|Cannot find module) '([^']+)'")


def unfit_script(spec: BotSpec, folder: Path, *, building: bool = False) -> str | None:
    """What keeps the command's program, or the script that it gives to a shell, from running."""
    program, *arguments = (spec.build or "").split() if building else spec.run
    by_shell = Path(program).name in ("sh", "bash", "dash", "zsh")
    name = next((word for word in arguments if word[:1] != "-"), "") if by_shell else program
    path = folder / name
    if not (by_shell or "/" in name):
        return None
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        built = spec.build and not (building or by_shell)
        return f"The build made no {name}. `build` and `run` must name the same file." if built else None
    if foreign := foreign_program(path):
        return f"{name} {foreign}"
    original = shlex.quote(shown((spec.folder / spec.workdir if spec.folder else folder) / name))
    if not by_shell and not os.access(path, os.X_OK):
        return f"{name} lacks its run bit. Run:\nchmod +x {original}"
    if built_for(path):
        return None
    with path.open("rb") as file:
        start = file.read(4096)
    if b"\r\n" in (start if by_shell else b"".join(start.splitlines(keepends=True)[:1])):
        return (
            f"{name} was saved with Windows line endings (CRLF). Save it with LF, "
            f"or run:\nperl -pi -e 's/\\r$//' {original}"
        )
    if not by_shell and not building and not start.startswith(b"#!"):
        return f"{name} must begin with a #! line, such as #!/usr/bin/env python3, and no byte-order mark."
    return None


def hidden_file(spec: BotSpec, errors: str, command: Command | None = None) -> str | None:
    """A file that the bot could not find, though it is there outside the sandbox."""
    if spec.folder is None:
        return None
    for name in _names_missed(errors):
        path = Path(os.path.normpath(spec.folder / spec.workdir / name))
        if not os.path.isfile(path) or _was_visible(name, path, spec, command):  # noqa: PTH113
            continue
        if not path.is_relative_to(spec.folder):
            return (
                f"The sandbox hides {path}. A bot sees only its own folder and the word list. "
                "Move the file into the folder, and open it by a relative path."
            )
        if not spec.owns_folder:
            return (
                f"The sandbox hides {path.name}, since a bot given as a file or a command gets only the "
                "files that it names. Put the bot's files in a folder with a bot.yml, and give the folder."
            )
        if Path(name).is_absolute():
            return f"The sandbox hides {path}: a bot runs in a copy of its folder. Use a relative path."
    return None


def missing_package(errors: str) -> str | None:
    """For a module that is none of the bot's own files."""
    module = _MODULE.search(errors)
    if module is None or module[1].startswith((".", "/")):
        return None
    listing = "requirements.txt" if module[0].startswith("No") else "package.json"
    return (
        f"If `{module[1]}` is a package, list it in a {listing} in the bot's folder. It is fetched only if"
        " the organiser has `build_network: true` in the roster. Without that, put a copy in the folder."
    )


def _names_missed(errors: str) -> Iterator[str]:
    for line in filter(_NOT_FOUND.search, reversed(errors.splitlines())):
        if module := _MODULE.search(line):
            yield from (module[1] + ending for ending in (".py", "/__init__.py", ".js"))
        yield from re.findall(r"""['"‘`]([^'"’`\0]+)['"’`]""", line)
        yield from re.findall(r"[\w./+~@-]+", line)


def _was_visible(name: str, path: Path, spec: BotSpec, command: Command | None) -> bool:
    """Error messages also name the script that they come from, and its interpreter."""
    if command is None:
        return name in (spec.build or "").split() or any(map(path.is_relative_to, SYSTEM))
    inside = Path(os.path.normpath(command.folder / name))
    return os.path.exists(inside) and any(map(inside.is_relative_to, command.policy.readable))  # noqa: PTH110
