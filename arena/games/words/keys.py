"""The roster's keys for its word list and its house rules. `choosing.py` reads their values."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import PlainValidator as Read

from arena.reading import values
from arena.reading.section import Section

Text = Annotated[str | None, Read(values.text)]


class WordlistKeys(Section):
    advice: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("dictionary", "lexicon", "words"), "Did you mean `wordlist`?"),
        **dict.fromkeys(("language", "alphabet", "letters", "tile_set"), "Did you mean `tiles`?"),
    }

    wordlist: Text = None
    wordlist_column: Text = None
    wordlist_key: Text = None
    tiles: Text = None
    bonus: Text = None


class BoardKeys(WordlistKeys):
    board: Text = None


class AuctionKeys(WordlistKeys):
    start_points: Text = None
