"""The word list and the rules that a file says its game was played by, in the words of other programs."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.words.registry import registered
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.reading.suggest import quoted

# By roster key, and then by their names in lower case: ours.
_NAMES = {
    "board": dict.fromkeys(("crosswordgame", "standard15", "classic"), "standard")
    | dict.fromkeys(("supercrosswordgame", "standard21"), "super")
    | {name: name for name in BOARDS},
    "tiles": {"english_super": "super"} | {name: name for name in TILE_SETS},
}
_FIXED = {"game": ("classic", "classic_super"), "scoreless turns": (str(SCORELESS_TURNS),)}
# They take the tiles from the name of the word list, which is one of these and an edition.
_LANGUAGES = {
    "catalan": "DISC",
    "dutch": "DSW|SWL",
    "french": "FRA|ODS",
    "german": "RD|Deutsch",
    "norwegian": "NSF",
    "polish": "OSPS",
    "spanish": "FILE|FISE",
}


class ListName(NamedTuple):
    name: str
    place: str
    digest: str = ""  # how the list's digest begins, if the arena wrote the file


@dataclass
class Variant:
    place: str
    wordlist: ListName | None = None
    _said: dict[str, tuple[str, str]] = field(default_factory=dict)  # by roster key: the name, and its place

    def hear(self, subject: str, text: str, place: str, *, unless_said: bool = False) -> None:
        """The subject is a roster key, or one of the rules that are fixed here."""
        if not (name := text.strip()) or (unless_said and subject in self._said):
            return
        if subject == "wordlist":
            self.wordlist = ListName(name, place)
        elif subject not in _FIXED:
            self._said[subject] = name, place
        elif name.lower() not in _FIXED[subject]:
            raise ArenaError(
                f"{place}: it gives the {subject} as {quoted(name)}, "
                f"and the engine knows only `{_FIXED[subject][0]}`"
            )
        elif name.lower() == "classic_super":
            self.hear("board", "super", place, unless_said=True)

    def keys(self, given: dict[str, str]) -> dict[str, str]:
        """The roster keys of its rules, with those that are `given` in their place.

        Tiles that are not named are those of the list's language, in the larger set on the larger board.
        """
        keys = {key: _ours(key, *said) for key, said in self._said.items() if key not in given}
        if "tiles" in keys | given:
            return keys | given
        added = self.wordlist and registered(self.wordlist.name)
        language = added.tiles.name if added else self.wordlist and _language(self.wordlist.name)
        if keys.get("board") == "super" and language != "super":
            keys["tiles"] = _ours("tiles", f"{language or 'english'}_super", self._said["board"][1])
        elif language and not added:
            keys["tiles"] = language
        return keys | given


def _ours(key: str, name: str, place: str) -> str:
    if key == "bonus":
        if not (re.fullmatch("[0-9]{1,4}", name) and int(name) <= 1000):
            raise ArenaError(f"{place}: it gives the bonus as {quoted(name)}, which is not from 0 to 1,000")
        return name
    if name.lower() not in _NAMES[key]:
        raise ArenaError(
            f"{place}: it gives the {key} as {quoted(name)}, which the arena does not have. "
            f"Give that with --{key} FILE."
        )
    return _NAMES[key][name.lower()]


def _language(wordlist: str) -> str | None:
    for language, names in _LANGUAGES.items():
        if re.fullmatch(rf"({names}|{language})([-_ ]?[0-9].*)?", wordlist, re.IGNORECASE):
            return language
    return None
