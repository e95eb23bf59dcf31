"""A bot as the user described it, before anything is copied or built."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from arena.model.people import Team
from arena.process.limits import Limits

Setting = bool | int | float | str | None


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
    limits: Limits = field(default_factory=Limits)
    ranked: bool = True
    workdir: str = "."  # where in its folder the commands are run
    warnings: tuple[str, ...] = ()  # about how its files were found
    params: Mapping[str, str] = field(default_factory=dict)  # by their names as `param_name` gives them
    game: str | None = None  # if its bot.yml says
    # For an author's check: this machine's Python packages, which a contest may lack, are hidden from it.
    own_packages_only: bool = False
    team: Team = field(default_factory=Team, repr=False)  # for the organiser alone
