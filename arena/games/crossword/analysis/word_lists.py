"""The word lists that a page may choose: the shipped ones, those of `arena words`, and the command's own."""

from arena.errors import ArenaError
from arena.games.crossword.engine.formats.variants import Variant
from arena.games.crossword.rules import WORD_RULES
from arena.games.words import registry
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import SHIPPED
from arena.games.words.options import WordlistOption
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.reading.suggest import quoted


class WordLists:
    def __init__(self, flags: WordlistOption, given: Lexicon) -> None:
        self._flags, self.given = flags, given

    def choices(self) -> dict[str, list[str]]:
        """By roster key."""
        names = dict.fromkeys([self.given.name, *SHIPPED, *registry.names()])
        return {"wordlist": list(names), "tiles": list(TILE_SETS), "board": list(BOARDS)}

    def load(self, chosen: dict[str, str], variant: Variant | None = None) -> Lexicon:
        """What the page has chosen goes before the flags, and those before what a file says."""
        for key, choices in self.choices().items():
            if key in chosen and chosen[key] not in choices:
                raise ArenaError(f"There is no {key} {quoted(chosen[key])}.")
        named = variant.wordlist if variant and not self._flags.name_or_path else None
        name = chosen.get("wordlist") or (named.name if named else self.given.name)
        is_given = name.lower() == self.given.name.lower()
        if named and not (is_given or name.lower() in SHIPPED or registry.registered(name)):
            raise ArenaError(
                f"{named.place}: it names the word list {quoted(name)}, which the arena does not have. "
                "Add it with `arena words add`, or choose another list and open it again."
            )
        is_file = is_given and self._flags.name_or_path
        keys = {key: text for key, text in self._flags.others.items() if is_file or "wordlist" not in key}
        keys |= {key: text for key, text in chosen.items() if key != "wordlist"}
        keys = variant.keys(keys) if variant else keys
        if is_given and keys == dict(self._flags.others):
            lexicon = self.given
        else:
            source = self._flags.name_or_path if is_file else name.lower()
            lexicon = WordlistOption(source, keys).load(WORD_RULES)
        if named and "wordlist" not in chosen and not lexicon.digest.startswith(named.digest):
            raise ArenaError(
                f"{named.place}: the game was played with other words than {quoted(name)} has now. "
                "Choose a list, and open it again."
            )
        return lexicon
