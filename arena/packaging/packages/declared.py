"""Reads which packages a project asks for. A file that cannot be read is left for its tool to explain."""

import json
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from arena.packaging.languages import source_text

GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")

_GRADLE_PACKAGE = re.compile(
    r"""\b(?:implementation|api|compile|compileOnly|runtimeOnly)[ \t(]++"""
    r"""(?:group\W++)?(?:['"]([^'"\n]++)['"]|(libs\.[\w.]++))"""
)


def python_packages(folder: Path) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in _text(folder / "requirements.txt").splitlines())
    # Of the options, only these two add packages.
    wanted = [line for line in lines if re.match(r"[^-]|-[re]\b|--(?:requirement|editable)\b", line)]
    return [line.rstrip("\\ ") for line in wanted]


def read_package_json(folder: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return _table(json.loads(_text(folder / "package.json")))
    return {}


def node_packages(folder: Path, *, building: bool) -> list[str]:
    """Those that are not in its node_modules already. A build needs the tools among them too."""
    package = read_package_json(folder)
    names = _table(package.get("dependencies")) | _table(package.get("devDependencies") if building else None)
    return [name for name in names if not os.path.isdir(folder / "node_modules" / name)]


def cargo_packages(folder: Path) -> list[str]:
    manifest: dict[str, Any] = {}
    with suppress(ValueError, RecursionError):
        manifest = tomllib.loads(_text(folder / "Cargo.toml"))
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


def _text(path: Path) -> str:
    return source_text(path) if os.path.isfile(path) and not path.is_symlink() else ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
