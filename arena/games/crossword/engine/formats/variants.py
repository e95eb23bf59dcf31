"""Other programs know other boards, tiles and rules. Analysing those as if they were ours would mislead."""

from arena.errors import ArenaError
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.tiles import BONUS
from arena.reading.suggest import quoted

# What those programs call ours.
_OURS = {
    "board": ("CrosswordGame", "standard15", "standard"),
    "tiles": ("English",),
    "game": ("classic",),
    "bonus": (str(BONUS),),
    "scoreless turns": (str(SCORELESS_TURNS),),
}


def check_variant(subject: str, name: str, place: str) -> None:
    if name.strip().lower() not in ("", *map(str.lower, _OURS[subject])):
        raise ArenaError(
            f"{place}: it gives the {subject} as {quoted(name.strip())}, "
            f"and the engine knows only `{_OURS[subject][0]}`"
        )
