"""From a bot as described to a bot that can be started: copied, built, and given its policy."""

import hashlib
import json
import math
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from arena.errors import ArenaError
from arena.game import Game
from arena.model.equipment import Equipment
from arena.packaging import builtin, toolchain
from arena.packaging.built_program import new_programs
from arena.packaging.fields import param_variables
from arena.packaging.freshness import forget_earlier_builds, remove
from arena.packaging.languages import BUILT_PROGRAM, install_hint
from arena.packaging.layout.sources import Source, find_sources, listed
from arena.packaging.made_once import make_once
from arena.packaging.packages import mirrors
from arena.packaging.packages.fetching import EMPTY_VENV, Packages, not_fetched
from arena.packaging.recoding import recode_sources
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.paths import PACKAGE, cache_root
from arena.process.command import Command, run_to_end
from arena.process.program import Program
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy

BUILD_MEMORY = 4 << 30
BUILD_VERSION = 2  # raised when builds that are already in a cache can no longer be trusted


class BuildFailed(ArenaError):
    def __init__(self, summary: str, output: str) -> None:
        super().__init__(summary, output)
        self.summary = summary
        self.output = output

    def __str__(self) -> str:
        return f"{self.summary}\n{self.output}".rstrip()


@dataclass(frozen=True, slots=True)
class Builder:
    """Makes programs on this machine."""

    sandbox: Sandbox
    game: Game
    equipment: Equipment
    private: frozenset[Path]
    entries: frozenset[Path]  # those of the private paths that hold bots
    build_time: float
    build_network: bool
    tell: Callable[[str], None]

    def make(self, spec: BotSpec, snapshot: Snapshot) -> Program:
        equipment_file = store_equipment(self.equipment)
        environment = toolchain.environment() | param_variables(spec.params)
        if spec.builtin:
            argv, folder = builtin.argv(spec, self.game), builtin.FOLDER
            environment |= builtin.environment()
            readable = builtin.prepare(spec, self.game, self.equipment)
            readable |= toolchain.toolchains([sys.executable], folder, self.private)
        else:
            kept = self._environment(Packages(spec, snapshot.folder, self.build_network))
            copy = self._folder(spec, snapshot, kept)
            packages, folder = Packages(spec, copy, self.build_network, kept), copy / spec.workdir
            argv = _command_line(spec, folder)
            readable = {copy, *toolchain.toolchains(self._unless_a_rivals(argv[0]), folder, self.private)}
            readable |= {kept} if kept else set()
            argv, environment = packages.in_play(argv, environment)
            if any(_imports_the_arena(source) for source in find_sources(snapshot.folder)):
                environment["PYTHONPATH"] = str(path := _path_to_the_arena())
                readable |= {path, PACKAGE}
        policy = Policy.of({equipment_file, *readable}, self.private)
        command = Command(argv, folder, environment, policy, self.sandbox, spec.limits.memory)
        handshake = self.game.handshake(self.equipment, str(equipment_file))
        return Program(spec.name, spec.limits, command, self.game, equipment_file, handshake)

    def _unless_a_rivals(self, program: str) -> list[str]:
        path = Path(program)
        if path.is_absolute() and not toolchain.is_usual_tool(path):
            return [] if self.entries & {path.resolve(), *path.resolve().parents} else [program]
        return [program]

    def _environment(self, packages: Packages) -> Path | None:
        """Made from the list of packages alone, and so the same for every version and every bot."""
        if not (lines := packages.self_contained_list()):
            return None
        # Unconfined, a bot could change it for the others.
        owner = None if self.sandbox.confined and self.sandbox.confines_builds else packages.spec.name
        python = os.path.realpath(shutil.which(str(packages.python)) or str(packages.python))
        recipe = [
            BUILD_VERSION,
            lines,
            owner,
            python,
            mirrors.variables(),
            toolchain.machine(),
            str(cache_root()),
        ]
        spec = BotSpec(packages.spec.name, run=(str(packages.python),), limits=packages.spec.limits)

        def fill(folder: Path) -> None:
            (folder / "requirements.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
            self._build(spec, None, folder)

        key = hashlib.sha256(json.dumps(recipe, sort_keys=True).encode()).hexdigest()
        return make_once("environments", key, fill, read_only=self.sandbox.confined)

    def _folder(self, spec: BotSpec, snapshot: Snapshot, kept: Path | None) -> Path:
        def fill(folder: Path) -> None:
            _copy(snapshot, folder)
            self._build(spec, kept, folder)

        packages = Packages(spec, snapshot.folder, self.build_network, kept)
        if spec.build or packages.steps():
            return make_once("builds", self._key(snapshot, packages), fill, read_only=self.sandbox.confined)
        if self.sandbox.confined:
            return snapshot.folder
        if spec.folder and all(os.path.lexists(spec.folder / name) for name in snapshot.files):
            return spec.folder
        # Unconfined, it could write to its folder, so it must not be the copy that confined runs trust.
        return make_once("unconfined", snapshot.digest, partial(_copy, snapshot), read_only=False)

    def _key(self, snapshot: Snapshot, packages: Packages) -> str:
        spec, python = packages.spec, packages.needs_venv and shutil.which(str(packages.python))
        files_run = [str(file.relative_to(snapshot.folder)) for file in packages.files_run]
        recipe = [
            *(BUILD_VERSION, snapshot.digest, spec.build, spec.workdir, files_run),
            *(packages.steps(), python and os.path.realpath(python), spec.run == (BUILT_PROGRAM,)),
            *(self.sandbox.confined, self.build_network, toolchain.machine()),
            str(cache_root()),  # links and virtual environments hold their own path, so a build cannot move
        ]
        return hashlib.sha256(json.dumps(recipe).encode()).hexdigest()

    def _build(self, spec: BotSpec, kept: Path | None, folder: Path) -> None:
        packages, workdir = Packages(spec, folder, self.build_network, kept), folder / spec.workdir
        steps = [(step, packages.project) for step in packages.steps()]
        packages.open_store()
        if spec.build:
            steps.append((spec.build, workdir))
            recode_sources(folder, spec.build)
            forget_earlier_builds(folder, packages.files_run)
        started, deadline = time.time(), time.monotonic() + self.build_time
        for script, place in steps:
            if not script.endswith(EMPTY_VENV):  # no step of the bot's own
                self.tell(f"Building {spec.name}: {script}")
            self._run(script, place, packages, math.ceil(max(0, deadline - time.monotonic())))
        if not os.path.isdir(workdir) or workdir.resolve() != workdir:
            raise BuildFailed(f"`{script}` removed the folder that it ran in", "")
        if spec.run == (BUILT_PROGRAM,):
            _link_built_program(spec, folder, since=started - 60)  # what was handed in is dated hours back

    def _run(self, script: str, place: Path, packages: Packages, time_left: float) -> None:
        # A build's words may be a stranger's, so they open only what PATH offers to anyone.
        on_path = [
            word for word in script.split()[:1] if "/" not in word or toolchain.is_usual_tool(Path(word))
        ]
        readable = toolchain.toolchains(on_path, place, self.private)
        readable |= mirrors.local_paths() if self.build_network else set()
        policy = Policy.of(readable, self.private, writable=packages.folder, network=self.build_network)
        environment = packages.in_build(toolchain.environment(), confined=self.sandbox.confined)
        memory = max(BUILD_MEMORY, packages.spec.limits.memory)
        command = Command(("/bin/sh", "-c", script), place, environment, policy, self.sandbox, memory)
        outcome = run_to_end(command, time_left)
        if not outcome.succeeded:
            output = outcome.output.decode(errors="backslashreplace").rstrip()
            wanted = self.sandbox.confined and not self.build_network and packages.wanted()
            causes = (_missing_tool(output), not_fetched(wanted) if wanted else None)
            raise BuildFailed(f"`{script}` {outcome.ending}", "\n".join(filter(None, (output, *causes))))


def store_equipment(equipment: Equipment) -> Path:
    def write(folder: Path) -> None:
        (folder / equipment.file_name).write_bytes(equipment.text)

    return make_once("equipment", equipment.digest, write) / equipment.file_name


def _imports_the_arena(source: Source) -> bool:
    return any(module.partition(".")[0] == "arena" for module in source.modules())


def _path_to_the_arena() -> Path:
    """A folder from which any Python can import the arena, and none of the packages installed beside it."""
    key = hashlib.sha256(os.fsencode(PACKAGE)).hexdigest()
    return make_once("python-path", key, lambda folder: (folder / "arena").symlink_to(PACKAGE))


def _command_line(spec: BotSpec, folder: Path) -> tuple[str, ...]:
    """The command as it must read from `folder`, the copy of the bot's files."""
    if spec.folder is None:
        return spec.run
    argv = [
        f"./{Path(word).relative_to(spec.folder)}" if Path(word).is_relative_to(spec.folder) else word
        for word in spec.run
    ]
    # An interpreter such as .venv/bin/python works only where it was installed.
    program = Path(os.path.normpath(spec.folder / argv[0]))
    copied_whole = spec.owns_folder and program.is_relative_to(spec.folder) and not os.path.isabs(spec.run[0])
    if "/" in argv[0] and toolchain.is_usual_tool(program) and not copied_whole:
        argv[0] = str(program)
    elif not {".python-version", ".ruby-version"} & {*os.listdir(folder)}:
        argv[0] = toolchain.behind_shim(argv[0])
    return tuple(argv)


def _link_built_program(spec: BotSpec, folder: Path, since: float) -> None:
    programs = new_programs(folder, since)
    if len(programs) != 1:
        made = listed([str(program.relative_to(folder)) for program in programs])
        raise BuildFailed(
            f"`{spec.build}` made {f'several programs: {made}' if programs else 'no program'}",
            "Add a bot.yml whose `build` and `run` say how to make and start the bot.",
        )
    link = folder / spec.workdir / BUILT_PROGRAM
    remove(link)
    link.symlink_to(programs[0])


def _copy(snapshot: Snapshot, folder: Path) -> None:
    shutil.copytree(snapshot.folder, folder, symlinks=True, dirs_exist_ok=True)


def _missing_tool(output: str) -> str | None:
    """How to get a tool that the shell or make did not find."""
    missing = re.search(r"([\w+.-]+): (?:not found|command not found|No such file)", output)
    return install_hint(missing[1]) if missing else None
