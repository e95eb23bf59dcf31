"""What the word games share behind the arena's interface: their equipment is a word list."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from arena.errors import ArenaError, BadKey
from arena.game import Game
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.rules import WordRules

if TYPE_CHECKING:
    from arena.games.words.keys import WordlistKeys


class WordGame(Game):
    words: ClassVar[WordRules]
    equipment_type = Lexicon

    def equipment_keys(self) -> "type[WordlistKeys]":
        from arena.games.words.keys import WordlistKeys

        return WordlistKeys

    def load_equipment(self, keys: "WordlistKeys | None", base: Path) -> tuple[Lexicon, list[str]]:
        from arena.games.words.loading import load_wordlist

        if keys is None:
            return load_wordlist("standard", base, self.words)
        try:
            return load_wordlist(keys.wordlist, base, self.words, keys.layout)
        except ArenaError as error:
            raise BadKey("wordlist", str(error)) from None

    def restore_equipment(self, label: Mapping[str, Any], text: bytes) -> Lexicon:
        return Lexicon.from_text(label["name"], text, HouseRules.from_json(dict(label)))

    def copy_equipment(self, equipment: Lexicon, save: Callable[[str, bytes], str]) -> dict[str, Any]:
        return {"wordlist": save(equipment.name, equipment.text)}
