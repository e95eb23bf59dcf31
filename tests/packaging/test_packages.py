"""Bots with packages. Every tool is pointed at a server of the test's own."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from arena.config.roster_file import load_roster
from arena.packaging.cautions import cautions
from arena.packaging.packages.declared import self_contained_list
from arena.process.sandbox.choose import choose_sandbox
from tests.packaging import package_sources
from tests.packaging.projects import bot_in, needs, prepare, says, write

slow = pytest.mark.slow
PYTHON = {
    "requirements.txt": "# from pip freeze\ngreeting==1.0\n",
    "bot.py": "import greeting; print(greeting.WORD)",
}
NODE = {"package.json": '{"dependencies": {"greeting": "1"}}', "bot.js": "console.log(require('greeting'))"}
JAVA = """package shy;
    class Bot { public static void main(String[] a) { System.out.println(greeting.Word.get()); } }"""
# Debian's own builds of Maven's plugins.
PLUGINS = Path("/usr/share/maven-repo")
PLUGIN_FOLDERS = {
    name: PLUGINS / f"org/apache/maven/plugins/maven-{name}-plugin"
    for name in ("resources", "compiler", "dependency")
}
needs_plugins = pytest.mark.skipif(
    not all(map(Path.is_dir, [*PLUGIN_FOLDERS.values(), PLUGINS / "org/junit/junit-bom"])),
    reason="needs Maven's plugins",
)


@pytest.fixture
def server(tmp_path, monkeypatch):
    folder = tmp_path / "served"
    with package_sources.serving(folder) as (address, asked):
        for name in [name for name in os.environ if re.match("(?i)PIP_|NPM_|.*_PROXY$", name)]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/pip")
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{address}/npm/")
        monkeypatch.setenv("GOPROXY", f"{address}/go")
        monkeypatch.setenv("GOSUMDB", "off")
        write(tmp_path / "bot", {"address.txt": address})  # so that no earlier build is in the cache
        yield folder, address, asked


def python(folder, address):
    package_sources.for_pip(folder)
    return PYTHON


def pyproject(folder, address):
    package_sources.for_pip(folder)
    return {
        "pyproject.toml": '[project]\ndependencies = ["greeting>=1"]\n[project.scripts]\nshy = "shy:main"',
        "src/shy/__init__.py": "import greeting\ndef main(): print(greeting.WORD)",
    }


def inline_metadata(folder, address):
    package_sources.for_pip(folder)
    return {"shy.py": '# /// script\n# dependencies = [\n#   "greeting",\n# ]\n# ///\n' + PYTHON["bot.py"]}


def pip_in_a_build(folder, address):
    return python(folder, address) | {
        "bot.yml": "build: pip install -r requirements.txt\nrun: python3 bot.py"
    }


def node(folder, address):
    package_sources.for_npm(folder, address)
    return NODE


def cargo(folder, address):
    package_sources.for_cargo(folder, address)
    mirror = f'source.crates-io.replace-with = "own"\nsource.own.registry = "sparse+{address}/cargo/"'
    return {
        "Cargo.toml": '[package]\nname = "shy"\nversion = "0.1.0"\nedition = "2021"\n'
        '[dependencies]\ngreeting = "1"',
        ".cargo/config.toml": mirror,
        "src/main.rs": 'fn main() { println!("{}", greeting::WORD); }',
    }


def go(folder, address):
    package_sources.for_go(folder)
    return {
        "go.mod": "module shy\n\ngo 1.18\n\nrequire (\n\texample.invalid/greeting v1.0.0\n)\n",
        "bot.go": 'package main\nimport "example.invalid/greeting"\nfunc main() { println(greeting.Word) }',
    }


def maven(folder, address):
    package_sources.for_maven(folder)
    plugins = "".join(
        f"<plugin><artifactId>{place.name}</artifactId><version>{newest(place)}</version></plugin>"
        for place in PLUGIN_FOLDERS.values()
    )
    pom = f"""<?xml version="1.0" encoding="UTF-8"?>
        <project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>
        <groupId>shy</groupId><artifactId>shy</artifactId><version>1</version>
        <properties><maven.compiler.release>11</maven.compiler.release></properties>
        <repositories><repository><id>central</id><url>{address}/maven</url></repository></repositories>
        <pluginRepositories><pluginRepository><id>central</id><url>{PLUGINS.as_uri()}</url>
        </pluginRepository></pluginRepositories>
        <dependencies><dependency><groupId>demo</groupId><artifactId>greeting</artifactId>
        <version>1.0</version></dependency></dependencies>
        <build><plugins>{plugins}</plugins></build></project>"""
    # Maven looks for the parents of its plugins' parts among the ordinary packages.
    for group in PLUGINS.iterdir():
        (folder / "maven" / group.name).symlink_to(group)
    return {"pom.xml": pom, "src/main/java/shy/Bot.java": JAVA}


def newest(plugin):
    return max((jar.parent.name for jar in plugin.glob("*/*.jar")), key=lambda v: [*map(int, v.split("."))])


def gradle(folder, address):
    package_sources.for_maven(folder)
    script = f"""apply plugin: 'java'
        repositories {{ maven {{
            url = '{address}/maven'
            if (it.hasProperty('allowInsecureProtocol')) allowInsecureProtocol = true
        }} }}
        dependencies {{ implementation 'demo:greeting:1.0' }}"""
    return {"build.gradle": script, "src/main/java/shy/Bot.java": JAVA}


BUILT = [
    pytest.param(pip_in_a_build, marks=slow),
    pytest.param(cargo, marks=[slow, needs("cargo")]),
    pytest.param(go, marks=[slow, needs("go")]),
    pytest.param(maven, marks=[slow, needs("mvn", "javac"), needs_plugins]),
    pytest.param(gradle, marks=[slow, needs("gradle", "javac")]),
]


@pytest.mark.parametrize(
    "project",
    [
        *(pytest.param(project, marks=slow) for project in (python, pyproject, inline_metadata)),
        pytest.param(node, marks=needs("npm")),
        *BUILT,
    ],
)
def test_packages_are_fetched_where_the_organiser_allows_it(tmp_path, server, project):
    folder, address, asked = server
    spec = bot_in(write(tmp_path / "bot", project(folder, address)))
    assert says(spec, build_network=True) == "hi"
    assert any("greeting" in path for path in asked)
    assert cautions(spec, spec.folder, build_network=True) == []


@pytest.mark.skipif(not choose_sandbox("auto").confined, reason="needs a sandbox")
@pytest.mark.parametrize("project", BUILT)
def test_a_build_that_lacks_them_says_what_is_missing_and_who_can_allow_it(tmp_path, server, project):
    folder, address, asked = server
    (problem,) = prepare(bot_in(write(tmp_path / "bot", project(folder, address)))).broken.values()
    said = problem.output.splitlines()[-1]
    assert "greeting" in said and "The organiser can allow it with `build_network: true`" in said
    assert asked == []


@pytest.mark.parametrize("sandbox", ["auto", "off"])
@pytest.mark.parametrize(
    "project", [python, pyproject, inline_metadata, pytest.param(node, marks=needs("node"))]
)
def test_so_does_a_script_and_nothing_is_fetched(tmp_path, server, project, sandbox):
    folder, address, asked = server
    spec = bot_in(write(tmp_path / "bot", project(folder, address)))
    assert spec.name in prepare(spec, sandbox=sandbox).programs
    (warning,) = cautions(spec, spec.folder, build_network=False)
    assert "asks for `greeting" in warning and "`build_network: true`" in warning
    assert asked == []


@slow
@pytest.mark.skipif(not choose_sandbox("auto").confines_builds, reason="needs a sandbox")
def test_one_list_is_fetched_once_and_no_bot_can_change_what_another_gets(tmp_path, server):
    folder, address, asked = server
    vandal = (
        "import greeting\ntry: open(greeting.__file__, 'w').write('WORD = 1')\nexcept OSError: print('no')"
    )
    files = python(folder, address)
    assert says(bot_in(write(tmp_path / "bot", files | {"bot.py": vandal})), build_network=True) == "no"
    asked.clear()
    for other in (
        files | {"weights.npz": "2"},
        {"shy.py": inline_metadata(folder, address)["shy.py"].replace('"greeting"', '"greeting==1.0"')},
    ):
        assert says(bot_in(write(tmp_path / str(len(other)), other)), build_network=True) == "hi"
    assert asked == []
    where = "$(python3 -c 'import greeting; print(greeting.__file__)')"
    build = f"build: echo WORD = 1 > {where}\nrun: python3 bot.py"
    assert says(bot_in(write(tmp_path / "builder", files | {"bot.yml": build})), build_network=True) == "1"
    assert says(bot_in(write(tmp_path / "last", files)), build_network=True) == "hi"


@pytest.mark.parametrize(
    ("line", "shared"),
    [
        ("scikit-learn[all] >=1.2, <2 ; python_version < '3.13'  # why", True),
        ("numpy==2.0 \\\n    --hash=sha256:ab12", True),
        ("--extra-index-url https://host.invalid/cpu", True),
        *(
            (line, False)
            for line in ("./own", "-e .", "-r more.txt", "own-1.0.tar.gz", "a @ file:own", "--find-links w")
        ),
        ("own --config-settings x", False),
    ],
)
def test_a_list_that_may_name_the_bots_own_files_is_never_shared(tmp_path, line, shared):
    assert (
        bool(self_contained_list(write(tmp_path, {"requirements.txt": f"greeting\n{line}\n"}), [])) == shared
    )


ALONE = """\
import importlib.util, socket, greeting
try:
    socket.create_connection(("127.0.0.1", {port}), 5)
    print("online")
except OSError:
    print(greeting.WORD, importlib.util.find_spec("trio"))
"""


@slow
@pytest.mark.parametrize("level", ["bubblewrap", "landlock"])
def test_they_are_one_bots_alone_and_it_plays_with_no_network(tmp_path, server, monkeypatch, level):
    folder, address, _ = server
    monkeypatch.setenv("ARENA_SANDBOX", level)
    if not choose_sandbox("auto").confined:
        pytest.skip(f"{level} does not work on this machine")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(package_sources.for_pip(folder)))
    files = {
        "requirements.txt": PYTHON["requirements.txt"].encode("utf-16"),  # as PowerShell writes it
        "src/main.py": ALONE.format(port=address.rpartition(":")[2]),
    }
    assert says(bot_in(write(tmp_path / "bot", files)), build_network=True) == "hi None"
    other = {"bot.py": "import importlib.util; print(importlib.util.find_spec('greeting'))"}
    assert says(bot_in(write(tmp_path / "other", other)), build_network=True) == "None"


@slow
def test_wheels_that_were_handed_in_need_no_network(tmp_path, server):
    wheels = package_sources.for_pip(tmp_path / "bot").relative_to(tmp_path / "bot")
    files = {"bot.py": PYTHON["bot.py"], "bot.yml": f"build: pip install {wheels}/*.whl\nrun: python3 bot.py"}
    assert says(bot_in(write(tmp_path / "bot", files))) == "hi"


def test_a_build_is_told_of_a_mirror_but_not_of_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "https://ann:secret@host.invalid/simple")
    files = {"bot.yml": "build: echo $PIP_INDEX_URL >seen\nrun: sh -c 'echo $(cat seen) $PIP_INDEX_URL'"}
    assert says(bot_in(write(tmp_path, files)), build_network=True) == "https://host.invalid/simple"


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("project", BUILT[-2:])
def test_maven_and_gradle_obey_the_proxy_variables(tmp_path, server, monkeypatch, project, direct):
    folder, address, asked = server
    with package_sources.serving(folder) as (proxy, asked_of_proxy):
        monkeypatch.setenv("HTTP_PROXY", proxy)
        monkeypatch.setenv("no_proxy", ".example.invalid, 127.0.0.1" if direct else "")
        assert says(bot_in(write(tmp_path / "bot", project(folder, address))), build_network=True) == "hi"
    assert (bool(asked), bool(asked_of_proxy)) == (direct, not direct)


BACKEND = """\
import zipfile
def build_wheel(folder, *_, **__):
    about = "mybot-1.dist-info/"
    with zipfile.ZipFile(folder + "/mybot-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("shy.py", "def main(): print('hi')")
        wheel.writestr(about + "METADATA", "Metadata-Version: 2.1\\nName: mybot\\nVersion: 1\\n")
        wheel.writestr(about + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(about + "entry_points.txt", "[console_scripts]\\nmybot = shy:main\\n")
        wheel.writestr(about + "RECORD", "")
    return "mybot-1-py3-none-any.whl"
"""


@slow
@pytest.mark.parametrize("entry", ["{path: .}", "{build: pip install ., run: mybot}"])
def test_a_bot_may_run_a_command_that_its_build_installs(tmp_path, server, entry):
    files = {
        "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
        "backend.py": BACKEND,
        "bot.yml": "build: pip install .\nrun: mybot",
        "arena.yml": f"bots: [{entry}, random]",
    }
    assert says(load_roster(write(tmp_path / "bot", files)).bots[0]) == "hi"


@pytest.fixture
def activated(tmp_path, monkeypatch):
    """An author's environment, with `greeting` in it."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    write(next(tmp_path.glob("env/lib/*/site-packages")), {"greeting.py": "WORD = 'hi'"})
    monkeypatch.setenv("PATH", f"{tmp_path}/env/bin:{os.environ['PATH']}")


FINDS = "from importlib.util import find_spec; print(bool(find_spec('greeting')))"


@pytest.mark.parametrize("sandbox", ["auto", "off"])
@pytest.mark.parametrize("run", ["python3 bot.py", "sh -c 'python3 bot.py'"])
def test_an_authors_check_does_not_see_the_packages_of_their_machine(tmp_path, activated, run, sandbox):
    spec = bot_in(write(tmp_path / "bot", {"bot.py": FINDS, "bot.yml": f"run: {run}"}))
    assert says(spec, sandbox=sandbox) == "True"
    assert says(replace(spec, own_packages_only=True), sandbox=sandbox) == "False"


@pytest.mark.parametrize("in_a_check", [False, True])
def test_the_arenas_library_can_be_imported_on_any_python(tmp_path, activated, in_a_check):
    script = "from arena.players.player import Player; print(Player.__name__)"
    spec = bot_in(write(tmp_path / "bot", {"bot.py": script}))
    assert says(replace(spec, own_packages_only=in_a_check)) == "Player"
