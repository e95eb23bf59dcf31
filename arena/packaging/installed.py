"""Checks, without running anything, that the programs and files which a bot's commands name exist."""

import os
import shutil
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.binaries import refuse_foreign
from arena.packaging.languages import EXTENSIONS, install_hint
from arena.packaging.packages.fetching import Packages
from arena.packaging.spec import BotSpec
from arena.reading.files import exists, no_such_path
from arena.reading.suggest import quoted


def check_programs(spec: BotSpec) -> None:
    if spec.folder is None:
        return
    folder, (program, *arguments) = spec.folder / spec.workdir, spec.run
    # A build's later steps explain themselves when they fail, and one with `||` may do without its first.
    tools = [
        word for word in (spec.build or "").split()[:1] if install_hint(word) and "||" not in str(spec.build)
    ]
    if (
        not spec.build
        and not shutil.which(program)
        and os.path.isfile(own := folder / program)
        and os.access(own, os.R_OK)
    ):
        refuse_foreign(own)
    # pip installs commands, so one that is missing now may be there after the build.
    if "/" not in program and (install_hint(program) or not Packages(spec, spec.folder, True).uses_pip):
        tools.append(program)
    for tool in tools:
        if "/" not in tool and not shutil.which(tool):
            own_file = exists(folder / tool) and f"To run the file of that name, write {quoted('./' + tool)}."
            hint = own_file or install_hint(tool) or "Check its spelling, and that it is on the PATH."
            raise ArenaError(f"the program {quoted(tool)} is not installed. {hint}")

    files = [program] if "/" in program and (Path(program).is_absolute() or not spec.build) else []
    # Only an interpreter's first argument is surely a file to read. A build may yet write it.
    files += [
        word for word in arguments[:1] if not spec.build and word.endswith(EXTENSIONS) and word[0] != "-"
    ]
    for file in files:
        if not exists(folder / file):
            raise ArenaError(no_such_path(folder / file))
