"""The commands for a bot without a bot.yml.

Stored runs hold these commands, and do not resume if they change. So add conventions, and change none.
"""

import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from arena.packaging.binaries import built_for, refuse_foreign
from arena.packaging.fields import read_command
from arena.packaging.languages import (
    BUILT_PROGRAM,
    CALL_A_FUNCTION,
    COMPILERS,
    INTERPRETERS,
    Commands,
    as_argument,
    shebang,
)
from arena.packaging.layout import compiled, java, scripts
from arena.packaging.layout.project import ENTRY_NAMES, Project, on_top
from arena.packaging.layout.sources import Source, has_file
from arena.packaging.packages import declared

_CMAKE = "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build"
_MAVEN = "mvn --batch-mode --quiet compile dependency:copy-dependencies -DincludeScope=runtime"


def commands_for_file(source: Source, workdir: Path) -> Commands | None:
    """None if neither the file's extension nor its first bytes say what it is."""
    name = as_argument(source.path, workdir)
    if source.extension in COMPILERS:
        return Commands(("./bot",), COMPILERS[source.extension].format(source=shlex.quote(name)))
    if source.extension == ".java":
        return java.one_file(source, name)
    if built_for(source.path):
        refuse_foreign(source.path)
        return Commands((f"./{os.path.relpath(source.path, workdir)}",))
    # Naming the interpreter spares the script a run bit, and a first line with a Unix ending.
    named, usual = shebang(source.path), INTERPRETERS.get(source.extension)
    interpreter = named if named and (not usual or shutil.which(named[0])) else usual
    if interpreter and interpreter[0] in ("python", "python3") and not shutil.which(interpreter[0]):
        interpreter = ("python3" if shutil.which("python3") else sys.executable, *interpreter[1:])
    return Commands((*interpreter, name)) if interpreter else None


def commands_for_folder(folder: Path) -> tuple[Commands, Path]:
    """The commands, and the folder within this one that they are run in."""
    top = on_top(folder)
    is_named_script = top and top.extension in INTERPRETERS and top.name in ENTRY_NAMES
    if top and is_named_script and (commands := commands_for_file(top, folder)):
        return commands, folder  # a script finds its own helpers, so the rest need not even be listed

    project = Project(folder)
    home, top = project.home, on_top(project.home)
    if top and (
        not commands_for_file(top, home)
        or project.only_serves(top)
        or (top.is_tooling and _pyproject(project))
    ):
        top = None
    for convention in (
        () if top and _builds_alone(top, project) else (_cargo, _make, _cmake, _npm, _pyproject)
    ):
        if commands := convention(project):
            return commands, home
    for file in () if top or project.sources else filter(Path.is_file, sorted(home.iterdir())):
        refuse_foreign(file)
    entry = top or project.entry()
    if entry.extension == ".java" and entry.path.parent != home and (commands := _java_tool(home, entry)):
        return commands, home
    workdir = project.workdir(entry)
    return _from_sources(project, entry, workdir), workdir


def _builds_alone(top: Source, project: Project) -> bool:
    if top.extension in compiled.C_FAMILY:
        return not compiled.c_companions(top, project.sources)
    return top.extension != ".rs" or not declared.cargo_packages(project.home)


def _cargo(project: Project) -> Commands | None:
    return (
        Commands((BUILT_PROGRAM,), "cargo build --release") if has_file(project.home, "Cargo.toml") else None
    )


def _make(project: Project) -> Commands | None:
    # A Makefile beside a CMakeCache.txt was written by CMake, for its author's machine.
    own = has_file(project.home, *declared.MAKEFILES) and not has_file(project.home, "CMakeCache.txt")
    return Commands((BUILT_PROGRAM,), "make") if own and compiled.has_c(project.sources) else None


def _cmake(project: Project) -> Commands | None:
    fits = has_file(project.home, "CMakeLists.txt") and compiled.has_c(project.sources)
    return Commands((BUILT_PROGRAM,), _CMAKE) if fits else None


def _npm(project: Project) -> Commands | None:
    named, main = declared.node_scripts(project.home)
    build = "npm run build" if "build" in named else None
    if start := named.get("start"):
        with suppress(ValueError):
            if re.match(r"node\s", str(start)):  # npm would cost every start of the bot a second process
                return Commands(read_command(start), build)
        return Commands(("npm", "start", "--silent"), build)
    return Commands(("node", main), build) if main and (build or has_file(project.home, main)) else None


def _pyproject(project: Project) -> Commands | None:
    """Its one command, where no file starts the bot by itself. Installing it would need the network."""
    named = re.fullmatch(r"(\w+(?:\.\w+)*):(\w+)", " ".join(declared.python_scripts(project.home)))
    if not named:
        return None
    module, function = named.groups()
    starts = [it for it in (project.starts if project.sources[1:] else project.sources) if not it.is_tooling]
    if any(re.search(rf"(?m)__main__|^{function}\(", f"{it.name}\n{it.text}") for it in starts):
        return None
    for root in ("src", "."):
        place = project.home / root / module.replace(".", "/")
        files = {place.with_suffix(".py"), place / "__init__.py"}
        if any(map(os.path.isfile, files)) and files.issuperset(it.path for it in starts):
            code = f"{CALL_A_FUNCTION}{root!r}); from {module} import {function}; sys.exit({function}())"
            return Commands(("python3", "-c", code))
    return None


def _java_tool(home: Path, entry: Source) -> Commands | None:
    """Maven and Gradle download parts of themselves, so a project without packages is left to javac."""
    main = java.outline(entry).main
    if declared.maven_packages(home):
        return Commands(("java", "-cp", "target/classes:target/dependency/*", main), _MAVEN)
    if declared.gradle_packages(home):
        gradle = "sh gradlew" if has_file(home, "gradle/wrapper/gradle-wrapper.jar") else "gradle"
        return Commands(("java", "-cp", "build/bot/*", main), f"{gradle} --no-daemon --quiet arenaJars")
    return None


def _from_sources(project: Project, entry: Source, workdir: Path) -> Commands:
    if entry.extension in compiled.C_FAMILY:
        return compiled.c_commands(entry, project.sources, workdir)
    if entry.extension == ".go":
        return compiled.go_commands(entry, project.sources, workdir)
    if entry.extension == ".java" and not java.finds_the_rest(entry, project.sources, workdir):
        return java.project(entry, project.sources, workdir)
    if (commands := commands_for_file(entry, workdir)) is None:
        raise project.refusal("no source file")
    if entry.extension == ".py":
        return scripts.python_commands(entry, project.sources, project.folder, workdir, commands)
    return commands
