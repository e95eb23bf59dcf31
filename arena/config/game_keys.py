"""The keys of a roster that depend on its game: its settings, clocks, table sizes and built-ins."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, TypeVar

from pydantic import Field, create_model
from pydantic import PlainValidator as Read

from arena.config.keys import BotKeys, MoveTime, RosterKeys
from arena.config.tournament_keys import TournamentKeys
from arena.game import Game
from arena.games import all_games
from arena.model.settings import Setting, Variant
from arena.packaging.locate import builtin_of_another_game
from arena.reading import values
from arena.reading.section import Section
from arena.reading.suggest import quoted

Keys = TypeVar("Keys", bound=Section)


@cache
def roster_keys(game: Game) -> type[RosterKeys]:
    misplaced = {
        key: f"It belongs to a tournament. Write `tournaments:` and under it `- {key}: ...`."
        for key in tournament_keys(game).known()
    }
    equipment = game.equipment_keys() or Section
    bases: tuple[Any, ...] = RosterKeys, equipment
    keys: type[RosterKeys] = create_model("RosterKeys", __base__=bases)
    return _extended(keys, game, {**misplaced, **equipment.advice}, _clocks(game))


@cache
def bot_keys(game: Game) -> type[BotKeys]:
    builtin = (Annotated[str | None, Read(partial(_read_builtin, game))], None)
    return _extended(BotKeys, game, {}, _clocks(game) | {"builtin": builtin})


@cache
def tournament_keys(game: Game) -> type[TournamentKeys]:
    fields: dict[str, Any] = {
        "players": (Annotated[int | None, Read(partial(_read_players, game))], usual_players(game))
    }
    top_level = [*game.clocks, *(game.equipment_keys() or Section).known()]
    advice = dict.fromkeys(top_level, TournamentKeys.advice["move_time"])
    for setting in game.choices:
        read = Read(partial(_read_setting, setting))
        fields[field_of(setting)] = (Annotated[tuple[Any, ...], read], Field((), alias=setting.name))
        advice |= dict.fromkeys(setting.other_names, f"Did you mean `{setting.name}`?")
    return _extended(TournamentKeys, game, advice, fields)


def field_of(setting: Setting) -> str:
    """A game may call a setting anything, even what a model calls its own methods."""
    return f"setting_{setting.name}"


def usual_players(game: Game) -> int | None:
    """None seats every bot."""
    return game.players[0] if len(game.players) == 1 else None


def _extended(keys: type[Keys], game: Game, advice: Mapping[str, str], fields: dict[str, Any]) -> type[Keys]:
    extended = create_model(keys.__name__, __base__=keys, **fields)
    own = _own_keys(game)
    foreign = {
        key: f"It belongs to the {other.name} game: the {game.name} game has no such setting."
        for other in all_games()
        for key in _own_keys(other) - own
    }
    extended.advice = {**foreign, **advice, **keys.advice}
    return extended


def _own_keys(game: Game) -> set[str]:
    equipment = game.equipment_keys() or Section
    return {*game.clocks, *equipment.known(), *(setting.name for setting in game.settings)}


def _clocks(game: Game) -> dict[str, Any]:
    return dict.fromkeys(game.clocks, (MoveTime, None))


def _read_builtin(game: Game, value: object) -> str:
    if elsewhere := builtin_of_another_game(values.text(value).lower(), game):
        raise ValueError(elsewhere)
    return values.choice(*game.builtins)(value)


def _read_players(game: Game, value: object) -> int | None:
    if values.text(value).lower() == "all":
        return None
    try:
        return values.whole(game.players[0], game.players[-1])(value)
    except ValueError:
        wanted = f"`all`, or a table size from {game.table_sizes}"
        if usual_players(game):
            wanted = f"{game.table_sizes}, since the {game.name} game has no other table size"
        raise ValueError(f"must be {wanted}, not {quoted(str(value))}.") from None


def _read_setting(setting: Setting, value: object) -> tuple[Any, ...]:
    if not isinstance(setting, Variant):
        return (setting.read(values.text(value)),)
    low, high = setting.values[0], setting.values[-1]
    typed = ", ".join(map(values.text, value if isinstance(value, list) and value else [value]))
    parts = re.sub(r" ?(?:-|–|\.\.|to) ?", "-", " ".join(typed.split())).replace(",", " ").split()
    chosen: list[int] = []
    for part in parts or [typed]:
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not match or not low <= int(match[1]) <= int(match[2] or match[1]) <= high:
            examples = f"`{setting.default}`, `[{low}, {high}]` or `{low}-{high}`"
            raise ValueError(f"must be from {low} to {high}, as in {examples}, not {quoted(typed)}.")
        for number in range(int(match[1]), int(match[2] or match[1]) + 1):
            if number in chosen:
                raise ValueError(f"lists {number} twice. For more games, raise `games`.")
            chosen.append(number)
    return tuple(chosen)
