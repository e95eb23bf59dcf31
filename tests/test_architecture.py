import ast
import re
import subprocess
import sys
from functools import cache

import pytest

from arena.games import GAMES
from arena.paths import PACKAGE

# From the lowest up.
FOR_ALL = [
    "__version__",
    "errors",
    "interrupts",
    "paths",
    "text",
    "reading",
    "terminal",
    "model",
    "plain",
    "game",
]
DICTIONARY = {
    "GAMES",
    "DEFAULT_GAME",
    "game_named",
    "all_games",
    "installed_games",
    "game_file",
    "recipe_for",
}


def documented():
    page = (PACKAGE.parent / "docs/architecture.md").read_text().partition("## Adding a game")[0]
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\|(.*)\|$", page)
    return {package: set(re.findall(r"\w+", allowed)) for package, allowed in rows}


@cache
def imported(source):
    names = []
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{source} has a relative import"
            names += (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
    return names


def may_import(place, name, allowed):
    package, (_, other, *inner) = place[0].removesuffix(".py"), name.split(".")
    if package == "game" and other == "games":
        return inner == ["recipe_for"]
    if package in FOR_ALL:
        return other in FOR_ALL[: FOR_ALL.index(package) + 1]
    if other == "games":
        return (
            place[1].endswith(".py") or inner[0] in (place[1], "words")
            if package == "games"
            else inner[0] in DICTIONARY
        )
    opens_results = package == "games" and other in ("store", "local_page") and "commands" in place
    return opens_results or other in {package, *allowed[package], *FOR_ALL}


def test_imports_go_the_documented_way():
    allowed = documented()
    assert allowed.keys() == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    wrong = [
        f"{source.relative_to(PACKAGE)} imports {name}"
        for source in [PACKAGE / "game.py", *PACKAGE.glob("*/**/*.py")]
        for name in imported(source)
        if name.startswith("arena.") and not may_import(source.relative_to(PACKAGE).parts, name, allowed)
    ]
    assert wrong == []


def test_the_documented_way_has_no_cycle():
    allowed = documented()
    order = list(allowed)
    assert all(order.index(other) < order.index(package) for package in order for other in allowed[package])


def test_the_rules_and_the_protocols_know_nothing_of_processes_or_time():
    sources = [*PACKAGE.glob("games/*/*.py"), *PACKAGE.glob("model/*.py")]
    used = {name.split(".")[0] for source in sources for name in imported(source)}
    assert not used & {"trio", "time", "subprocess", "sqlite3"}


def test_shared_code_does_not_speak_of_any_one_game():
    terms = r"bids?|bidd\w+|racks?|conceal\w*|bingos?|word_time|"
    terms += r"lexicon\w*|word ?list\w*|words\.txt|(?<!np\.)tiles?"
    words = re.compile(rf"(?i)\b(?:{terms}|{'|'.join(GAMES)})\b(?!\.py)")
    found = [
        f"{source.relative_to(PACKAGE)}: {match[0]}"
        for source in PACKAGE.rglob("*")
        if source.suffix in (".py", ".js", ".html", ".css")
        and not {"games", "players", "vendor", "migrations.py"} & set(source.relative_to(PACKAGE).parts)
        and (match := words.search(source.read_text()))
    ]
    assert found == []


@pytest.mark.parametrize("library", sorted(PACKAGE.glob("players/[!_]*.py")), ids=lambda path: path.name)
def test_a_public_library_stands_alone(library):
    assert {name.split(".")[0] for name in imported(library)} <= sys.stdlib_module_names


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "arena", "--help"]
    loaded = set(re.findall(r"\| +(\w+)\n", subprocess.run(command, capture_output=True, text=True).stderr))
    assert "click" in loaded
    heavy = "numpy scipy numba trio pydantic yaml jinja2 distributed django optuna matplotlib"
    assert not loaded & set(heavy.split())
