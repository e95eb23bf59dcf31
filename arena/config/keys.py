"""The keys that every roster has, with their types, defaults and bounds. `game_keys` adds the game's."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import PlainValidator as Read

from arena.config.roster import DEFAULT_BUILD_TIME
from arena.model.figures import RANKINGS, RankBy
from arena.model.people import Person
from arena.packaging.fields import BotFields
from arena.reading import values
from arena.reading.files import MB
from arena.reading.section import Section
from arena.reading.suggest import quoted

MAX_BOTS = 1000
MAX_TOURNAMENTS = 100
MAX_SEED_DIGITS = 100
_HOUR = 3600

MoveTime = Annotated[float | None, Read(values.duration(0.001, _HOUR))]
_Text = Annotated[str | None, Read(values.text)]


def read_seed(value: object) -> int:
    typed = values.text(value)
    if re.fullmatch(r"0x[0-9a-fA-F]{1,64}", typed):
        return int(typed, 16)
    if not re.fullmatch(rf"[0-9]{{1,{MAX_SEED_DIGITS}}}", typed.replace("_", "")):
        raise ValueError(
            f"must be a whole number of at most {MAX_SEED_DIGITS} digits, not {quoted(typed)}."
            " Leave it out for a random one."
        )
    return int(typed.replace("_", ""))


def read_sandbox(value: object) -> str:
    # A program that rewrites YAML turns `off` into `false`.
    return "off" if str(value).lower() in ("false", "no") else values.choice("auto", "required", "off")(value)


def read_people(value: object) -> tuple[Person, ...]:
    people = []
    for item in value if isinstance(value, list) else [value] if value else []:
        keys = item if isinstance(item, dict) else {"name": item}
        typed = {key: values.text(text) for key, text in keys.items() if text}
        if keys.keys() - {"name", "id", "email", "moodle"} or not typed.keys() & {"name", "id"}:
            raise ValueError("must be like `[{name: Ann Lee, id: 1001}]`. Put a name with a comma in quotes.")
        numbers = tuple(typed.get("moodle", "").split())
        people.append(Person(typed.get("name", ""), typed.get("id", ""), typed.get("email", ""), numbers))
    return tuple(people)


class LimitKeys(Section):
    """The fields of `Limits`. A key that is left out keeps the value from the level above."""

    move_time: MoveTime = None
    startup_time: MoveTime = None
    time_bank: Annotated[float | None, Read(values.duration(0, 24 * _HOUR))] = None
    memory: Annotated[int | None, Read(values.size(16 * MB, MB * MB))] = None
    cores: Annotated[int | None, Read(values.optional(values.whole(1, 1024)))] = None


class BotKeys(LimitKeys, BotFields):
    advice: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("command", "cmd"), "Did you mean `run`?"),
        **dict.fromkeys(("file", "folder", "source"), "Did you mean `path`?"),
        **dict.fromkeys(("cwd", "directory", "workdir"), "Did you mean `dir`?"),
        "count": "Did you mean `copies`?",
        **dict.fromkeys(("env", "environment", "parameters"), "Did you mean `params`?"),
        "args": "Put the arguments in `run`.",
        **dict.fromkeys(
            ("tournaments", "game"), "It belongs at the top level of the roster, with no indentation."
        ),
    }

    builtin: str | None = None
    path: _Text = None
    dir: _Text = None
    copies: Annotated[int, Read(values.whole(1, MAX_BOTS))] = 1
    ranked: Annotated[bool, Read(values.flag)] = True
    settings: object = None
    people: Annotated[tuple[Person, ...], Read(read_people)] = ()
    late: Annotated[bool, Read(values.flag)] = False


class RosterKeys(LimitKeys):
    advice: ClassVar[Mapping[str, str]] = {
        "players": "Bots are listed under `bots`. A table's size is set in an item of `tournaments`.",
        "name": "Only bots and tournaments have names. Check the indentation.",
        **dict.fromkeys(("timeout", "time_limit"), "Did you mean `move_time`?"),
        "jobs": "Give it on the command line: arena run --jobs N",
    }

    game: _Text = None
    seed: Annotated[int | None, Read(values.optional(read_seed))] = None
    rank_by: Annotated[RankBy, Read(values.choice(*RANKINGS))] = "wins"
    sandbox: Annotated[Literal["auto", "required", "off"], Read(read_sandbox)] = "auto"
    build_time: Annotated[float, Read(values.duration(1, 24 * _HOUR))] = DEFAULT_BUILD_TIME
    build_network: Annotated[bool, Read(values.flag)] = False
    # Their items are read one by one, so that an error in one leaves the others checked.
    bots: object = None
    tournaments: object = None
    site: object = None
