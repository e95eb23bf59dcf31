"""A roster's bots, ready to play. A worker needs no more of a roster, so this imports little."""

from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal

from arena.errors import ArenaError
from arena.model.equipment import Equipment
from arena.process.program import Program
from arena.process.sandbox.level import Sandbox


@dataclass(frozen=True, slots=True)
class Breakage:
    step: Literal["build", "start"]
    summary: str
    output: str = ""

    def __str__(self) -> str:
        return f"failed to {self.step}: {self.summary}\n{indent(self.output.rstrip(), '    ')}".rstrip()


@dataclass(frozen=True, slots=True)
class PreparedBots:
    sandbox: Sandbox
    equipment: Equipment
    programs: dict[str, Program]  # by name, in the roster's order
    broken: dict[str, Breakage]  # the other bots
    warnings: dict[str, list[str]] = field(default_factory=dict)  # by name

    def describe_broken(self) -> str:
        return "\n".join(f"{name} {problem}" for name, problem in self.broken.items())

    def require_all(self) -> None:
        if self.broken:
            raise ArenaError(self.describe_broken())
