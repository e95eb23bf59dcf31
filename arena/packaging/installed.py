"""Checks, without running anything, that the programs and files which a bot's commands name exist."""

import os
import re
import shutil
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.binaries import refuse_foreign
from arena.packaging.languages import EXTENSIONS, install_hint
from arena.packaging.spec import BotSpec
from arena.reading.files import exists, no_such_path
from arena.reading.suggest import quoted

# The first word of each step in a shell command.
_STEP = re.compile(r"(?:^|&&)\s*+([\w+.-]++)(?=\s|$)")


def check_programs(spec: BotSpec) -> None:
    if spec.folder is None:
        return
    folder = spec.folder / spec.workdir
    # A build that branches or sets its own PATH may well do without a tool that it names.
    if spec.build and not re.search(r"\|\||PATH=|(?:^|\s)(?:if|source|\.)\s", spec.build):
        for program in filter(install_hint, _STEP.findall(spec.build)):
            _require_installed(program, folder)

    program, *arguments = spec.run
    is_file = "/" in program or not shutil.which(program)
    if (
        is_file
        and not spec.build
        and os.path.isfile(folder / program)
        and os.access(folder / program, os.R_OK)
    ):
        refuse_foreign(folder / program)
    if "/" not in program:
        _require_installed(program, folder)
    elif Path(program).is_absolute() or not spec.build:
        _require_file(folder / program)
    # Only an interpreter's first argument is surely a file to read. A build may yet write it.
    if arguments and not spec.build and arguments[0].endswith(EXTENSIONS) and arguments[0][0] != "-":
        _require_file(folder / arguments[0])


def _require_file(path: Path) -> None:
    if not exists(path):
        raise ArenaError(no_such_path(path))


def _require_installed(program: str, folder: Path) -> None:
    if shutil.which(program):
        return
    if exists(folder / program):
        raise ArenaError(
            f"{quoted(program)} is not an installed program."
            f" To run the file of that name, write {quoted('./' + program)}."
        )
    hint = install_hint(program) or "Check its spelling, and that it is on the PATH."
    raise ArenaError(f"the program {quoted(program)} is not installed. {hint}")
