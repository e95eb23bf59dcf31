"""Advice for what is certainly wrong with a bot's files: how a script was saved, or where a file lies."""

import os
import re
import shlex
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.binaries import built_for, refuse_foreign
from arena.packaging.spec import BotSpec
from arena.process.command import Command
from arena.reading.files import shown

_MODULE = re.compile(r"(?:No module named|Cannot find module) '([^'\0]+)'")
# As Python and Node say it, and then as C, Go, Java and shells do.
_REFUSED = "(?i:no such file or directory|permission denied)"
_NOT_OPENED = re.compile(rf"{_REFUSED}(?::|, open) '([^'\0]+)'|([^\s:\0]{{1,500}}+)(?:: | \(){_REFUSED}")


def unfit_script(spec: BotSpec, folder: Path, *, building: bool = False) -> str | None:
    """What keeps the command's program, or the script that it gives to a shell, from running."""
    program, *arguments = (spec.build or "").split() if building else spec.run
    by_shell = Path(program).name in ("sh", "bash", "dash", "zsh")
    name = next((word for word in arguments if word[:1] != "-"), "") if by_shell else program
    if not (by_shell or "/" in name):
        return None
    if not os.path.isfile(path := folder / name):  # noqa: PTH113 (Path.is_file raises for a long name)
        built = spec.build and not (building or by_shell)
        return f"The build made no {name}. `build` and `run` must name the same file." if built else None
    try:
        refuse_foreign(path)
    except ArenaError as foreign:
        return str(foreign).replace(shown(path), name)
    original = shlex.quote(shown((spec.folder / spec.workdir if spec.folder else folder) / name))
    if not by_shell and not os.access(path, os.X_OK):
        return f"{name} lacks its run bit. Run:\nchmod +x {original}"
    with path.open("rb") as file:
        start = b"#!" if built_for(path) else file.read(4096) if by_shell else file.readline(4096)
    if b"\r\n" in start:
        return f"{name} was saved with Windows line endings (CRLF). Save it with LF."
    if not (by_shell or building or start.startswith(b"#!")):
        return f"{name} must begin with a #! line, such as #!/usr/bin/env python3, and no byte-order mark."
    return None


def hidden_file(spec: BotSpec, errors: str, command: Command | None = None) -> str | None:
    """A file that the bot could not open, though it is there outside the sandbox."""
    names = [module + ending for module in _MODULE.findall(errors) for ending in (".py", ".js", "")]
    for name in [*names, *map("".join, _NOT_OPENED.findall(errors))] if spec.folder else ():
        path = Path(os.path.normpath(Path(str(spec.folder), spec.workdir, name)))
        is_own = path.is_relative_to(str(spec.folder)) and not Path(name).is_absolute()
        if not os.path.isfile(path) or (is_own and (spec.owns_folder or name in spec.run)):  # noqa: PTH113
            continue
        if command and any(map(path.is_relative_to, command.policy.readable)):
            continue  # it may read the file, and so has tried to write it
        if is_own:
            return f"The sandbox hides {name}: a bot given as one file gets only that. Give its folder."
        return f"The sandbox hides {path}. Keep the file in the bot's folder, and open it by a relative path."
    return None


def missing_package(errors: str) -> str | None:
    """For a module that is none of the bot's own files."""
    module = _MODULE.search(errors)
    if module is None or module[1].startswith((".", "/")):
        return None
    listing = "requirements.txt" if module[0].startswith("No") else "package.json"
    return (
        f"The bot has no `{module[1]}`. Put a copy in its folder or, for a package, list it in a {listing}"
        " there, if the contest has `build_network`. What your machine has does not count."
    )
