"""What the word games share behind the arena's interface: their equipment is a word list with its rules."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from arena.errors import BadKey
from arena.game import Game
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.options import FLAGS, WordlistOption
from arena.games.words.rules import RACK_SIZE, WordRules

if TYPE_CHECKING:
    from arena.games.words.keys import WordlistKeys


class WordGame(Game):
    words: ClassVar[WordRules]
    equipment_type = Lexicon
    equipment_flags = FLAGS

    def __init_subclass__(cls) -> None:
        cls.commands = MappingProxyType({**cls.commands, "words": "arena.games.words.command"})

    def equipment_keys(self) -> "type[WordlistKeys]":
        from arena.games.words.keys import AuctionKeys, BoardKeys

        return BoardKeys if self.words.on_board else AuctionKeys

    def load_equipment(self, keys: "WordlistKeys | None", base: Path) -> tuple[Lexicon, list[str]]:
        from arena.games.words.choosing import choose

        return choose({key: value for key, value in keys or () if key in FLAGS and value}, base, self.words)

    def equipment_from_flags(self, given: Mapping[str, str]) -> Lexicon:
        return WordlistOption(given.get("wordlist"), given).load(self.words)

    def check_table(self, equipment: Lexicon, players: int) -> None:
        tiles = equipment.rules.tiles
        count = len(tiles.bag) + tiles.blanks * self.words.on_board
        if count < players * RACK_SIZE:
            but = "" if self.words.on_board or not tiles.blanks else " without its blanks"
            raise BadKey(
                "tiles",
                f"a table of {players} needs {players * RACK_SIZE} tiles, and the set has only {count}{but}.",
            )

    def restore_equipment(self, label: Mapping[str, Any], text: bytes) -> Lexicon:
        return Lexicon.from_text(label["name"], text, HouseRules.from_json(dict(label)))

    def copy_equipment(self, equipment: Lexicon, save: Callable[[str, bytes], str]) -> dict[str, Any]:
        from arena.games.words.rule_files import tiles_text

        rules = equipment.rules
        keys = rules.to_json() | {"wordlist": save(equipment.name, equipment.text)}
        # Even the English set is named, or a list in another language would be refused.
        keys["tiles"] = save("tiles.csv", tiles_text(rules.tiles).encode())
        if "board" in keys:
            keys["board"] = save("board.txt", "".join(f"{row}\n" for row in rules.board).encode())
        return keys
