"""Projects with a file that says how to build them: for Cargo, CMake, make, npm, Maven or Gradle."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.packaging.fields import read_command
from arena.packaging.languages import BUILT_PROGRAM, Commands
from arena.packaging.layout.compiled import C_FAMILY
from arena.packaging.layout.sources import Source
from arena.packaging.makefiles import MAKEFILES
from arena.packaging.packages.declared import (
    GRADLE_FILES,
    gradle_packages,
    maven_packages,
    read_package_json,
)

PROJECT_FILES = (
    *MAKEFILES,
    *GRADLE_FILES,
    *("CMakeLists.txt", "Cargo.toml", "go.mod", "package.json", "pom.xml"),
    *("requirements.txt", "pyproject.toml", ".classpath"),
)

_CMAKE = "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build"
_MAVEN = "mvn --batch-mode --quiet compile dependency:copy-dependencies -DincludeScope=runtime"


def has_file(folder: Path, *names: str) -> bool:
    return any(os.path.isfile(folder / name) for name in names)


def by_project_file(folder: Path, sources: Sequence[Source]) -> Commands | None:
    if has_file(folder, "Cargo.toml"):
        return Commands((BUILT_PROGRAM,), "cargo build --release")
    if any(source.extension in C_FAMILY for source in sources):
        # A Makefile beside a CMakeCache.txt was written by CMake, for its author's machine.
        if has_file(folder, *MAKEFILES) and not has_file(folder, "CMakeCache.txt"):
            return Commands((BUILT_PROGRAM,), "make")
        if has_file(folder, "CMakeLists.txt"):
            return Commands((BUILT_PROGRAM,), _CMAKE)
    return _npm(folder)


def by_java_tool(folder: Path, main: str) -> Commands | None:
    """Maven and Gradle download parts of themselves, so a project without packages is left to javac."""
    if maven_packages(folder):
        return Commands(("java", "-cp", "target/classes:target/dependency/*", main), _MAVEN)
    if gradle_packages(folder):
        gradle = "sh gradlew" if has_file(folder, "gradle/wrapper/gradle-wrapper.jar") else "gradle"
        return Commands(("java", "-cp", "build/bot/*", main), f"{gradle} --no-daemon --quiet arenaJars")
    return None


def _npm(folder: Path) -> Commands | None:
    package = read_package_json(folder)
    scripts, main = package.get("scripts"), package.get("main")
    scripts = scripts if isinstance(scripts, dict) else {}
    build = "npm run build" if "build" in scripts else None
    if start := scripts.get("start"):
        # npm would cost every start of the bot a second process.
        with suppress(ValueError):
            if re.match(r"node\s", str(start)):
                return Commands(read_command(start), build)
        return Commands(("npm", "start", "--silent"), build)
    if isinstance(main, str) and (build or has_file(folder, main)):
        return Commands(("node", main), build)
    return None
