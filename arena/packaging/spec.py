"""A bot as the user described it, before anything is copied or built."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

Setting = bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds and memory is in bytes."""

    move_time: float = 1.0
    word_time: float = 1.0
    startup_time: float = 10.0
    time_bank: float = 0.0
    memory: int = 1 << 30
    cores: int | None = None


LIMIT_KEYS = tuple(limit.name for limit in fields(Limits))


@dataclass(frozen=True, slots=True)
class BotSpec:
    """Either a built-in with its settings, or a command to run in a folder."""

    name: str
    builtin: str | None = None
    settings: Mapping[str, Setting] = field(default_factory=dict)
    run: tuple[str, ...] = ()
    build: str | None = None  # a shell command
    folder: Path | None = None  # absolute
    # False for a single source file or a bare command: such a bot gets only the files that its commands name.
    owns_folder: bool = True
    limits: Limits = Limits()
    ranked: bool = True
