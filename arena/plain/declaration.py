"""Holds what a `Game(...)` says to the limits of rosters, protocols and stored results."""

import re
from collections.abc import Sequence

from arena.model.settings import OPENING, Setting
from arena.model.state import State

MAX_PLAYERS = 14
_NAME = re.compile(r"[A-Za-z][\w-]{0,39}", re.ASCII)
# A setting stands beside these in a roster's tournament, or in a stored table.
_TAKEN = {
    "name",
    "players",
    "games",
    "duplicate",
    "weight",
    "pairing",
    "stages",
    "entrants",
    "tournament",
    "drawn",
    "first_game",
    OPENING.name,
}


def check_declaration(
    name: str, state: type[State] | None, players: range, settings: Sequence[Setting]
) -> None:
    _check_name("a game", name)
    if state is not None:
        if not (isinstance(state, type) and issubclass(state, State)):
            raise ValueError("`state` must be a subclass of arena.api.State")
        if missing := sorted(state.__abstractmethods__):
            raise ValueError(f"{state.__name__} has no method {', '.join(missing)}")
    sizes = list(players[: MAX_PLAYERS + 1]) if isinstance(players, range) and players.step == 1 else []
    if not (sizes and sizes[0] >= 2 and sizes[-1] <= MAX_PLAYERS):
        raise ValueError(f"`players` must be a range within 2 to {MAX_PLAYERS}: range(2, 3) is two players")
    taken = set(_TAKEN)
    for setting in settings:
        _check_name("a setting", setting.name)
        if setting.name in taken:
            raise ValueError(f"a tournament already has the key `{setting.name}`: rename that setting")
        taken.add(setting.name)
        if setting.default not in setting.values:
            raise ValueError(f"the default of `{setting.name}` is not among its values")
        for value in () if isinstance(setting.values, range) else setting.values:
            if not (isinstance(value, int | float | str) and is_one_word(str(value))):
                raise ValueError(
                    f"each value of `{setting.name}` must be a number or one word, not {value!r}"
                )


def is_one_word(text: str) -> bool:
    return text.isprintable() and text.split() == [text]


def _check_name(what: str, name: object) -> None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise ValueError(f"the name of {what} is a letter and up to 39 letters, digits, - or _, not {name!r}")
