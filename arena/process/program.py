"""A bot that is ready to be started."""

from dataclasses import dataclass
from pathlib import Path

from arena.game import Game
from arena.process.command import Command
from arena.process.limits import Limits


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    limits: Limits
    command: Command
    game: Game
    equipment_file: Path
    handshake: str
