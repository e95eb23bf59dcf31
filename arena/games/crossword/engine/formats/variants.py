"""Other programs know other boards, tiles and rules. Analysing those as if they were ours would mislead."""

import re
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.tiles import BONUS
from arena.reading.suggest import quoted

# What those programs call ours.
_OURS = {
    "board": ("CrosswordGame", "standard15", "standard", "classic"),
    "tiles": ("English",),
    "game": ("classic",),
    "bonus": (str(BONUS),),
    "scoreless turns": (str(SCORELESS_TURNS),),
}
# They take the tiles from the name of the word list, which is one of these and an edition.
_LANGUAGES = {
    "Catalan": "DISC",
    "Dutch": "DSW|SWL",
    "French": "FRA|ODS",
    "German": "RD|Deutsch",
    "Norwegian": "NSF",
    "Polish": "OSPS",
    "Spanish": "FILE|FISE",
}


class ListName(NamedTuple):
    """The word list that a file says its game was played with."""

    name: str
    place: str
    digest: str = ""  # how the list's digest begins, if the arena wrote the file


def check_variant(subject: str, name: str, place: str) -> None:
    if name.strip().lower() not in ("", *map(str.lower, _OURS[subject])):
        raise ArenaError(
            f"{place}: it gives the {subject} as {quoted(name.strip())}, "
            f"and the engine knows only `{_OURS[subject][0]}`"
        )


def read_list_name(text: str, place: str) -> ListName | None:
    """Refuses a list that goes with other tiles."""
    name = text.strip()
    for language, names in _LANGUAGES.items():
        if re.fullmatch(rf"({names}|{language})([-_ ]?[0-9].*)?", name, re.IGNORECASE):
            raise ArenaError(
                f"{place}: the word list {quoted(name)} is {language}, and the engine knows only "
                "the English tiles and their values"
            )
    return ListName(name, place) if name else None
