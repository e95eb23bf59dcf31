"""From a bot as described to a bot that can be started: copied, built, and given its policy."""

import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from arena.errors import ArenaError
from arena.game import AnyGame
from arena.packaging import builtin, toolchain
from arena.packaging.cache import make_once
from arena.packaging.fields import param_variables
from arena.packaging.languages import install_hint
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.process.command import Command, run_to_end
from arena.process.program import Program
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy
from arena.words.lexicon import Lexicon

BUILD_MEMORY = 4 << 30
WORDS_FILE = "words.txt"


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
    game: AnyGame
    lexicon: Lexicon
    private: frozenset[Path]
    entries: frozenset[Path]  # those of the private paths that hold bots
    build_time: float
    build_network: bool
    tell: Callable[[str], None]

    def make(self, spec: BotSpec, snapshot: Snapshot) -> Program:
        words = store_words(self.lexicon)
        environment = toolchain.environment() | param_variables(spec.params)
        if spec.builtin:
            argv, folder = builtin.argv(spec, self.game), builtin.FOLDER
            environment |= builtin.environment()
            readable = builtin.prepare(spec, self.game, self.lexicon)
            readable |= toolchain.toolchains([sys.executable], folder, self.private)
        else:
            folder = self._folder(spec, snapshot)
            argv = _command_line(spec, folder)
            readable = {folder, *toolchain.toolchains(self._unless_a_rivals(argv[0]), folder, self.private)}
        policy = Policy.of({words, *readable}, self.private)
        command = Command(argv, folder, environment, policy, self.sandbox, spec.limits.memory)
        return Program(spec.name, spec.limits, command, self.game, words)

    def _unless_a_rivals(self, program: str) -> list[str]:
        path = Path(program)
        if path.is_absolute() and not toolchain.is_usual_tool(path):
            return [] if self.entries & {path.resolve(), *path.resolve().parents} else [program]
        return [program]

    def _folder(self, spec: BotSpec, snapshot: Snapshot) -> Path:
        if spec.build:
            recipe = json.dumps([snapshot.digest, spec.build, self.sandbox.confined, self.build_network])
            key = hashlib.sha256(recipe.encode()).hexdigest()
            return make_once("builds", key, lambda folder: self._build(spec, snapshot, folder))
        if self.sandbox.confined:
            return snapshot.folder
        if spec.folder and all(os.path.lexists(spec.folder / name) for name in snapshot.files):
            return spec.folder
        # Unconfined, it could write to its folder, so it must not be the copy that confined runs trust.
        return make_once("unconfined", snapshot.digest, lambda folder: _copy(snapshot, folder))

    def _build(self, spec: BotSpec, snapshot: Snapshot, folder: Path) -> None:
        script = str(spec.build)
        self.tell(f"Building {spec.name}: {script}")
        _copy(snapshot, folder)
        # A build's words may be a stranger's, so they open only what PATH offers to anyone.
        on_path = [
            word for word in script.split()[:1] if "/" not in word or toolchain.is_usual_tool(Path(word))
        ]
        tools = toolchain.toolchains(on_path, folder, self.private)
        policy = Policy.of(tools, self.private, writable=folder, network=self.build_network)
        memory = max(BUILD_MEMORY, spec.limits.memory)
        command = Command(
            ("/bin/sh", "-c", script), folder, toolchain.environment(), policy, self.sandbox, memory
        )
        outcome = run_to_end(command, self.build_time)
        if not outcome.succeeded:
            output = outcome.output.decode(errors="backslashreplace").rstrip()
            summary = f"`{script}` {outcome.ending}"
            raise BuildFailed(summary, "\n".join(filter(None, (output, _missing_tool(output)))))


def store_words(lexicon: Lexicon) -> Path:
    def write(folder: Path) -> None:
        (folder / WORDS_FILE).write_bytes(lexicon.text)

    return make_once("words", lexicon.digest, write) / WORDS_FILE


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


def _copy(snapshot: Snapshot, folder: Path) -> None:
    shutil.copytree(snapshot.folder, folder, symlinks=True, dirs_exist_ok=True)


def _missing_tool(output: str) -> str | None:
    """How to get a tool that the shell or make did not find."""
    missing = re.search(r"([\w+.-]+): (?:not found|command not found|No such file)", output)
    return install_hint(missing[1]) if missing else None
