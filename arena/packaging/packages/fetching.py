"""Has each language's own tool fetch a bot's packages, and keep them in the bot's built copy."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from arena.packaging.freshness import remove
from arena.packaging.layout.projects import PROJECT_FILES, has_file
from arena.packaging.packages import declared
from arena.packaging.spec import BotSpec
from arena.packaging.submission.git import without_credentials

# Within the built copy.
STORE = ".arena"
_VENV = f"{STORE}/python"

_PYTHON = re.compile(r"(?:python|pypy)[\d.]*")
_PIP_INSTALL = re.compile(r"\bpip[\d.]* +install\b(?![^&;]*\s(?:-t|--target|--prefix)\b)")
# How an organiser points the tools at a mirror or through a proxy.
_SOURCE_SETTINGS = re.compile(
    r"(?i)PIP_(?:(?:EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|CERT)|NPM_CONFIG_(?:REGISTRY|CAFILE)"
    r"|GO(?:PROXY|SUMDB|NOSUMDB|PRIVATE)|(?:HTTPS?|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS"
)
# Without these a tool would try again and again to reach a network that the sandbox has closed.
_OFFLINE = {"CARGO_NET_OFFLINE": "true", "GOPROXY": "off", "NPM_CONFIG_OFFLINE": "true", "PIP_NO_INDEX": "1"}


@dataclass(frozen=True, slots=True)
class Packages:
    """The packages of the bot whose files are in `folder`."""

    spec: BotSpec
    folder: Path
    network: bool

    @property
    def project(self) -> Path:
        """The folder with the files that name them."""
        start = self.folder / self.spec.workdir
        places = [place for place in (start, *start.parents) if place.is_relative_to(self.folder)]
        return next((place for place in places if has_file(place, *PROJECT_FILES)), start)

    @property
    def python(self) -> str | None:
        """The interpreter to make a virtual environment from. None if the bot brings its own."""
        named = next((word for word in self.spec.run if _PYTHON.fullmatch(Path(word).name)), "python3")
        return None if "/" in named and not os.path.isabs(named) else named

    @property
    def needs_venv(self) -> bool:
        installs = _PIP_INSTALL.search(self.spec.build or "") or (self.network and self._wanted_by_python())
        return bool(self.python and installs)

    def steps(self) -> list[str]:
        """Shell commands to run in the project's folder, before the bot's own build."""
        steps = []
        if self.needs_venv:
            venv = os.path.relpath(self.folder / _VENV, self.project)
            steps.append(shlex.join([str(self.python), "-I", "-m", "venv", venv]))
        wanted = self.left_to_the_arena() if self.network else {}
        if "requirements.txt" in wanted:
            steps.append("pip install --requirement requirements.txt")
        if "package.json" in wanted:
            steps.append("npm install" if self.spec.build else "npm install --omit=dev")
        if self.network and declared.go_packages(self.project) and not has_file(self.project, "go.sum"):
            steps.append("go mod tidy")
        return steps

    def left_to_the_arena(self) -> dict[str, list[str]]:
        """Those that neither a compiler nor the bot's own build fetches, by the file that asks for them."""
        build = self.spec.build or ""
        wanted = {
            "requirements.txt": [] if "requirements.txt" in build else self._wanted_by_python(),
            "package.json": [] if re.search(r"\bnpm +(?:ci|i|install)\b", build) else self._wanted_by_node(),
        }
        return {file: names for file, names in wanted.items() if names}

    def wanted(self) -> dict[str, list[str]]:
        build = self.spec.build or ""
        wanted = {
            "requirements.txt": self._wanted_by_python(),
            "package.json": self._wanted_by_node(),
            "Cargo.toml": declared.cargo_packages(self.project),
            "go.mod": declared.go_packages(self.project),
            "pom.xml": declared.maven_packages(self.project) or ["Maven's plugins"] * ("mvn" in build),
            "its Gradle script": declared.gradle_packages(self.project) or ["Gradle"] * ("gradle" in build),
        }
        return {file: names for file, names in wanted.items() if names}

    def open_store(self) -> None:
        remove(self.folder / STORE)
        scripts = self.folder / STORE / "gradle/init.d"
        scripts.mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("jars.gradle"), scripts)

    def in_build(self, inherited: dict[str, str], *, confined: bool) -> dict[str, str]:
        store = self.folder / STORE
        sources = _source_settings() if self.network else _OFFLINE if confined else {}
        return {
            **inherited,
            **sources,
            "PATH": f"{self.folder / _VENV}/bin:{inherited['PATH']}",
            **dict.fromkeys(("PIP_DISABLE_PIP_VERSION_CHECK", "PIP_NO_INPUT"), "1"),
            **{f"NPM_CONFIG_{name}": "false" for name in ("AUDIT", "FUND", "UPDATE_NOTIFIER")},
            "GOFLAGS": "-modcacherw",  # or its downloads could not be removed
            # Java takes the home folder from the system's list of users, and not from HOME.
            **({"MAVEN_OPTS": f"-Duser.home={STORE}"} if confined else {}),
            "GRADLE_USER_HOME": str(store / "gradle"),
        }

    def in_play(
        self, argv: tuple[str, ...], inherited: dict[str, str]
    ) -> tuple[tuple[str, ...], dict[str, str]]:
        """The command and its environment, with the bot's own Python in place of the machine's."""
        if not self.needs_venv:
            return argv, inherited
        tools = self.folder / _VENV / "bin"
        program = str(tools / "python") if _PYTHON.fullmatch(Path(argv[0]).name) else argv[0]
        return (program, *argv[1:]), inherited | {"PATH": f"{tools}:{inherited['PATH']}"}

    def local_sources(self) -> set[Path]:
        """The folders of packages, and the certificates, that the organiser's settings name."""
        words = re.split(r"[\s,|]+", " ".join(_source_settings().values())) if self.network else []
        paths = (unquote(word.removeprefix("file://")) for word in words)
        return {Path(path) for path in paths if os.path.isabs(path)}

    def _wanted_by_python(self) -> list[str]:
        return declared.python_packages(self.project) if self.python else []

    def _wanted_by_node(self) -> list[str]:
        return declared.node_packages(self.project, building=bool(self.spec.build))


def _source_settings() -> dict[str, str]:
    """A build may be a stranger's, so it is given no password."""
    chosen = filter(_SOURCE_SETTINGS.fullmatch, os.environ)
    return {name: without_credentials(os.environ[name]) for name in chosen}
