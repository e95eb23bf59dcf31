"""The roster's keys for its word list."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import PlainValidator as Read

from arena.games.words.rules import Layout
from arena.reading import values
from arena.reading.section import Section


class WordlistKeys(Section):
    advice: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("dictionary", "lexicon", "words"), "Did you mean `wordlist`?"
    )

    wordlist: Annotated[str, Read(values.text)] = "standard"
    wordlist_column: Annotated[str | None, Read(values.text)] = None
    wordlist_key: Annotated[str | None, Read(values.text)] = None

    @property
    def layout(self) -> Layout:
        return Layout(self.wordlist_column, self.wordlist_key)
