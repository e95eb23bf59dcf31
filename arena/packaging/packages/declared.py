"""Reads which packages a project asks for. A file that cannot be read is left for its tool to explain."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from arena.packaging.languages import source_text

GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
PROJECT_FILES = (
    *(*MAKEFILES, *GRADLE_FILES, "CMakeLists.txt", "Cargo.toml", "go.mod", "package.json", "pom.xml"),
    *("requirements.txt", "pyproject.toml", ".classpath"),
)

_GRADLE_PACKAGE = re.compile(
    r"""\b(?:implementation|api|compile|compileOnly|runtimeOnly)[ \t(]++"""
    r"""(?:group\W++)?(?:['"]([^'"\n]++)['"]|(libs\.[\w.]++))"""
)
_FROM_AN_INDEX = re.compile(
    r"(?i)--(?:extra-)?index-url[ =]https?://[^\s$]++"
    r"|(?![^;]*\.(?:whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz)\b)[a-z0-9][\w.-]*+"
    r"(?:[\w .,;<>=!~*+'\"()\[\]]|(?<=\w)-|--hash=\w++:)*+"
)
# A script's inline metadata, as PEP 723 gives it.
_INLINE = re.compile(r"(?m)^# /// script[ \t\r]*+\n((?:#(?! ///).*+\n)*+)# ///[ \t\r]*+$")


def python_packages(folder: Path, scripts: Sequence[Path]) -> dict[str, list[str]]:
    """By the first file that lists any: requirements.txt, one of the scripts, or pyproject.toml."""
    lines = (line.partition("#")[0].strip() for line in _text(folder / "requirements.txt").splitlines())
    # Of the options, only these two add packages.
    wanted = [line for line in lines if re.match(r"[^-]|-[re]\b|--(?:requirement|editable)\b", line)]
    listings = [
        ("requirements.txt", [line.rstrip("\\ ") for line in wanted]),
        *((script.name, _texts(_toml(_inline_metadata(script)).get("dependencies"))) for script in scripts),
        ("pyproject.toml", _texts(_pyproject(folder, "project").get("dependencies"))),
    ]
    return next(({file: names} for file, names in listings if names), {})


def self_contained_list(folder: Path, scripts: Sequence[Path]) -> list[str]:
    """The Python packages as sorted lines for pip. Empty if any line could mean one of the bot's files."""
    lines = [name for names in python_packages(folder, scripts).values() for name in names]
    if "requirements.txt" in python_packages(folder, scripts):
        text = re.sub(r"\\\r?\n", " ", _text(folder / "requirements.txt"))
        lines = [re.sub(r"(?:^|\s)#.*", "", line) for line in text.splitlines()]
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    return sorted(set(lines)) if all(map(_FROM_AN_INDEX.fullmatch, lines)) else []


def unreadable(folder: Path, scripts: Sequence[Path]) -> Iterator[str]:
    """The faults of the listings that no other tool reads, and so none would explain."""
    inline = {f"The inline metadata of {script.name}": _inline_metadata(script) for script in scripts}
    for name, text in {"pyproject.toml": _text(folder / "pyproject.toml"), **inline}.items():
        try:
            tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            yield f"{name} is not valid TOML, so no package in it is fetched: {error}."


def build_backend(folder: Path) -> list[str]:
    """What pip must fetch before it can install the project itself."""
    return _texts(_pyproject(folder, "build-system").get("requires"))


def python_scripts(folder: Path) -> list[str]:
    """The functions that pyproject.toml names as the project's commands, as `module:function`."""
    return _texts([*_table(_pyproject(folder, "project").get("scripts")).values()])


def _package_json(folder: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return _table(json.loads(_text(folder / "package.json")))
    return {}


def node_scripts(folder: Path) -> tuple[dict[str, Any], str]:
    """Its `scripts`, and its `main` if it has one."""
    package = _package_json(folder)
    return _table(package.get("scripts")), "".join(_texts([package.get("main")]))


def node_packages(folder: Path, *, building: bool) -> list[str]:
    """Those that are not in its node_modules already. A build needs the tools among them too."""
    package = _package_json(folder)
    names = _table(package.get("dependencies")) | _table(package.get("devDependencies") if building else None)
    return [name for name in names if not os.path.isdir(folder / "node_modules" / name)]


def cargo_packages(folder: Path) -> list[str]:
    manifest = _toml(_text(folder / "Cargo.toml"))
    tables = (manifest, _table(manifest.get("workspace")))
    wanted = {name: how for table in tables for name, how in _table(table.get("dependencies")).items()}
    return [name for name, how in wanted.items() if "path" not in _table(how)]


def go_packages(folder: Path) -> list[str]:
    if os.path.isdir(folder / "vendor"):
        return []
    return re.findall(r"(?m)^(?:require)?[ \t]++(\S++)[ \t]++v\d\S*+[ \t\r]*+$", _text(folder / "go.mod"))


def maven_packages(folder: Path) -> list[str]:
    from xml.etree import ElementTree

    with suppress(ElementTree.ParseError, ValueError):
        listed = ElementTree.fromstring(_text(folder / "pom.xml")).findall("{*}dependencies/{*}dependency")
        return [item.findtext("{*}artifactId", "") for item in listed if item.findtext("{*}scope") != "test"]
    return []


def gradle_packages(folder: Path) -> list[str]:
    """`gradle init` puts the program in a folder of its own."""
    scripts = [place / name for place in (folder, folder / "app") for name in GRADLE_FILES]
    code = re.sub(r"(?m)^[ \t]*+//.*", "", "\n".join(map(_text, scripts)))
    return [named or listed for named, listed in _GRADLE_PACKAGE.findall(code)]


def _pyproject(folder: Path, table: str) -> dict[str, Any]:
    return _table(_toml(_text(folder / "pyproject.toml")).get(table))


def _inline_metadata(script: Path) -> str:
    block = _INLINE.search(_text(script))
    return re.sub(r"(?m)^# ?", "", block[1]) if block else ""


def _toml(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    return {}


def _texts(value: object) -> list[str]:
    return (
        [item for item in value if isinstance(item, str) and "\0" not in item]
        if isinstance(value, list)
        else []
    )


def _text(path: Path) -> str:
    return source_text(path) if os.path.isfile(path) and not path.is_symlink() else ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
