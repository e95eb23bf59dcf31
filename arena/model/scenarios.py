"""The situations that `arena check` puts a bot in. All are fixed, so a check can be repeated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from arena.model.luck import Deal
from arena.model.settings import Settings
from arena.model.state import State


class Trial(NamedTuple):
    """One game against stand-ins."""

    settings: Settings
    seat: int  # the bot's
    new_state: Callable[[Settings, Any, Deal], State] | None = None  # in place of the game's, to rig it


@dataclass(frozen=True, slots=True)
class Scenario:
    title: str
    advice: str  # for a failure that has no plainer cause
    trials: Sequence[Trial]  # played by one process
    why_none: str = ""  # if this equipment allows no trial


class Remark(NamedTuple):
    """On play that is legal, but perhaps not what its author meant."""

    title: str
    summary: str
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Checks:
    """The arena adds the scenarios that all games share: unknown notices, a restart and the like."""

    plain: Scenario  # comes first, and a bot that fails it is not tried further
    scenarios: Sequence[Scenario]
    short: Sequence[Trial]  # for the shared scenarios: two or more, in which every kind of line is sent
    restart_advice: str  # which notices to track the game from
    fields_advice: str = ""  # on lines that vary in length
    open_ended: Sequence[str] = ()  # the verbs of lines whose last field runs to their end
    # From the records of the trials, each with the bot's seat.
    remarks: Callable[[Sequence[tuple[Any, int]]], Sequence[Remark]] = lambda played: ()
