import ast
import re
import subprocess
import sys

from arena.paths import PACKAGE

FOR_ALL = {"errors", "paths", "text", "__version__"}


def documented():
    page = (PACKAGE.parent / "docs/architecture.md").read_text()
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\|(.*)\|$", page)
    return {package: set(re.findall(r"\w+", allowed)) for package, allowed in rows}


def imported(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{source} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_go_the_documented_way():
    allowed = documented()
    assert allowed.keys() == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    wrong = [
        f"{source.relative_to(PACKAGE)} imports {name}"
        for package, others in allowed.items()
        for source in (PACKAGE / package).rglob("*.py")
        for name in imported(source)
        if name.startswith("arena.") and name.split(".")[1] not in {package, *others, *FOR_ALL}
    ]
    assert wrong == []


def test_the_documented_way_has_no_cycle():
    allowed = documented()
    order = list(allowed)
    assert all(order.index(other) < order.index(package) for package in order for other in allowed[package])


def test_the_rules_and_the_protocol_know_nothing_of_processes_or_time():
    sources = [*(PACKAGE / "game").rglob("*.py"), *(PACKAGE / "protocol").rglob("*.py")]
    assert not {name.split(".")[0] for source in sources for name in imported(source)} & {
        "trio",
        "time",
        "subprocess",
    }


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "arena", "--help"]
    loaded = set(re.findall(r"\| +(\w+)\n", subprocess.run(command, capture_output=True, text=True).stderr))
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "numba", "trio", "pydantic", "yaml", "jinja2", "distributed"}
