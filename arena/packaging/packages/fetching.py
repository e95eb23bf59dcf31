"""Has each language's own tool fetch a bot's packages, and keep them in the bot's built copy."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from arena.packaging.freshness import remove
from arena.packaging.layout.sources import has_file, listed
from arena.packaging.packages import declared, mirrors
from arena.packaging.spec import BotSpec

# Within the built copy.
STORE = ".arena"
_VENV = f"{STORE}/python"
EMPTY_VENV = "--without-pip"

_PYTHON = re.compile(r"(?:python|pypy)[\d.]*")
_PIP_INSTALL = re.compile(r"\bpip[\d.]* +install\b(?![^&;]*\s(?:-t|--target|--prefix)\b)")


@dataclass(frozen=True, slots=True)
class Packages:
    """The packages of the bot whose files are in `folder`."""

    spec: BotSpec
    folder: Path
    network: bool
    kept: Path | None = None  # a built copy that holds its Python packages, and none of its files

    @property
    def project(self) -> Path:
        """The folder with the files that name them."""
        start = self.folder / self.spec.workdir
        places = [place for place in (start, *start.parents) if place.is_relative_to(self.folder)]
        return next((place for place in places if has_file(place, *declared.PROJECT_FILES)), start)

    @property
    def python(self) -> str | None:
        """The interpreter to make a virtual environment from. None if the bot brings its own."""
        named = next((word for word in self.spec.run if _PYTHON.fullmatch(Path(word).name)), "python3")
        return None if "/" in named and not os.path.isabs(named) else named

    @property
    def files_run(self) -> list[Path]:
        """Those of the bot's files that its command names."""
        original = self.spec.folder
        words = (os.path.relpath(w, original) if os.path.isabs(w) and original else w for w in self.spec.run)
        paths = (Path(os.path.normpath(self.folder / self.spec.workdir / word)) for word in words)
        return [
            path
            for path in paths
            if os.path.isfile(path) and path.resolve().is_relative_to(self.folder.resolve())
        ]

    @property
    def uses_pip(self) -> bool:
        return bool(self.python and (self._builds_with_pip or (self.network and self._wanted_by_python())))

    @property
    def needs_venv(self) -> bool:
        """An empty one hides the packages of the machine's own Python."""
        hides = self.spec.own_packages_only and self.python and shutil.which(self.python)
        return self.uses_pip or bool(hides and any(self.folder.rglob("*.py")))

    def self_contained_list(self) -> list[str]:
        """Its Python packages, if their list alone decides what its environment holds."""
        if self.spec.build or not self.uses_pip:  # a build may add to them
            return []
        return declared.self_contained_list(self.project, self.files_run)

    def steps(self) -> list[str]:
        """Shell commands to run in the project's folder, before the bot's own build."""
        steps = []
        if self.needs_venv and not self.kept:
            venv = os.path.relpath(self.folder / _VENV, self.project)
            options = [] if self.uses_pip else [EMPTY_VENV]
            steps.append(shlex.join([str(self.python), "-I", "-m", "venv", venv, *options]))
        for file, names in self.left_to_the_arena().items() if self.network else ():
            if file == "package.json":
                steps.append("npm install" if self.spec.build else "npm install --omit=dev")
            elif self.kept:
                continue
            elif file == "requirements.txt":
                steps.append("pip install --requirement requirements.txt")
            else:
                steps.append(shlex.join(["pip", "install", "--", *names]))
        if self.network and declared.go_packages(self.project) and not has_file(self.project, "go.sum"):
            steps.append("go mod tidy")
        return steps

    def left_to_the_arena(self) -> dict[str, list[str]]:
        """Those that neither a compiler nor the bot's own build fetches, by the file that asks for them."""
        build = self.spec.build or ""
        by_its_build = {
            "requirements.txt": "requirements.txt" in build,
            "pyproject.toml": self._builds_with_pip,
            "package.json": bool(re.search(r"\bnpm +(?:ci|i|install)\b", build)),
        }
        wanted = self._wanted_by_python() | {"package.json": self._wanted_by_node()}
        return {file: names for file, names in wanted.items() if names and not by_its_build.get(file)}

    def wanted(self) -> dict[str, list[str]]:
        build = self.spec.build or ""
        wanted = {
            "pyproject.toml": declared.build_backend(self.project) * self._builds_with_pip,
            **self._wanted_by_python(),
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
        properties = mirrors.java_properties() if self.network else []
        scripts.with_name("gradle.properties").write_text("".join(f"systemProp.{it}\n" for it in properties))

    def in_build(self, inherited: dict[str, str], *, confined: bool) -> dict[str, str]:
        store = self.folder / STORE
        sources = mirrors.variables() if self.network else mirrors.OFFLINE if confined else {}
        # Java takes the home folder from the system's list of users, and not from HOME.
        for_maven = [f"user.home={STORE}"] * confined + mirrors.java_properties() * self.network
        return {
            **inherited,
            **sources,
            "PATH": f"{self.folder / _VENV}/bin:{inherited['PATH']}",
            **dict.fromkeys(("PIP_DISABLE_PIP_VERSION_CHECK", "PIP_NO_INPUT"), "1"),
            **{f"NPM_CONFIG_{name}": "false" for name in ("AUDIT", "FUND", "UPDATE_NOTIFIER")},
            "GOFLAGS": "-modcacherw",  # or its downloads could not be removed
            "MAVEN_OPTS": " ".join(f"-D{setting}" for setting in for_maven),
            "GRADLE_USER_HOME": str(store / "gradle"),
        }

    def in_play(
        self, argv: tuple[str, ...], inherited: dict[str, str]
    ) -> tuple[tuple[str, ...], dict[str, str]]:
        """The command and its environment, with the bot's own Python in place of the machine's."""
        if not self.needs_venv:
            return argv, inherited
        tools = (self.kept or self.folder) / _VENV / "bin"
        program = str(tools / "python") if _PYTHON.fullmatch(Path(argv[0]).name) else argv[0]
        return (program, *argv[1:]), inherited | {"PATH": f"{tools}:{inherited['PATH']}"}

    @property
    def _builds_with_pip(self) -> bool:
        return bool(_PIP_INSTALL.search(self.spec.build or ""))

    def _wanted_by_python(self) -> dict[str, list[str]]:
        return declared.python_packages(self.project, self.files_run) if self.python else {}

    def _wanted_by_node(self) -> list[str]:
        return declared.node_packages(self.project, building=bool(self.spec.build))


def not_fetched(wanted: dict[str, list[str]]) -> str:
    asks = "; ".join(f"{file} asks for {listed(names)}" for file, names in wanted.items())
    return (
        f"{asks}. Nothing was fetched, since builds have no network here."
        " The organiser can allow it with `build_network: true` in the roster."
    )
