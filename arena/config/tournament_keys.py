"""The keys of an item under `tournaments`. `game_keys` adds the game's settings."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field
from pydantic import PlainValidator as Read

from arena.config.keys import MAX_BOTS, LimitKeys
from arena.config.roster import Tournament
from arena.model.draw import PAIRINGS, Pairing
from arena.packaging.fields import read_name
from arena.reading import values
from arena.reading.section import Section

MAX_GAMES = 100_000_000
MAX_STAGES = 100

_USUAL = Tournament()


class EntrantKeys(Section):
    source: Annotated[str | None, Read(read_name)] = Field(default=None, alias="from")
    top: Annotated[int | None, Read(values.whole(2, MAX_BOTS))] = None


class TournamentKeys(Section):
    advice: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(
            (*LimitKeys.model_fields, "game", "seed", "rank_by", "sandbox", "bots"),
            "It belongs at the top level of the roster, where it holds for every tournament.",
        ),
        **dict.fromkeys(("from", "top"), "It belongs under `entrants`, as in `{from: league, top: 8}`."),
        **dict.fromkeys(("format", "type"), "Did you mean `pairing`?"),
    }

    name: Annotated[str, Read(read_name)] = _USUAL.name
    players: int | None = None
    games: Annotated[int, Read(values.whole(1, MAX_GAMES))] = _USUAL.games
    duplicate: Annotated[bool, Read(values.flag)] = _USUAL.duplicate
    weight: Annotated[float, Read(values.number(0, 1_000_000))] = _USUAL.weight
    pairing: Annotated[Pairing, Read(values.choice(*PAIRINGS))] = _USUAL.pairing
    stages: Annotated[int | None, Read(values.whole(1, MAX_STAGES))] = None
    entrants: object = None  # read apart, so that its errors have their own lines
