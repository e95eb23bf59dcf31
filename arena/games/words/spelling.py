"""Decides which entries are playable words, and spells them in A to Z."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from arena.games.words.rules import WordRules

# Word-game lists flag some entries with these: uncountable, new, or valid in one lexicon only.
_MARKS = "%!*+#$^~&@?<>†‡°"
_NOT_DECOMPOSED = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D"})


@dataclass(slots=True)
class Sifted:
    words: set[str] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    examples: dict[str, str] = field(default_factory=dict)


def fold(word: str) -> str:
    """Upper case, without accents."""
    word = word.upper()
    if word.isascii():
        return word
    decomposed = unicodedata.normalize("NFKD", word)
    return "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_NOT_DECOMPOSED)


def sift(entries: list[str], rules: WordRules) -> Sifted:
    # A capital marks a name only where most entries have none.
    capitals_are_names = sum(map(str.islower, entries)) * 2 > len(entries)
    sifted = Sifted()
    for entry in entries:
        word = fold(entry.rstrip(_MARKS))
        if "'" in word or "’" in word:
            reason = "with an apostrophe"
        elif not (word.isascii() and word.isalpha()):
            reason = "with spaces, digits or other signs"
        elif capitals_are_names and not entry.islower():
            reason = "with capitals, as names"
        elif len(word) > rules.longest:
            reason = f"longer than {rules.longest} letters"
        elif len(word) < rules.shortest:
            reason = f"shorter than {rules.shortest} letters"
        elif word in sifted.words:
            reason = "repeated"
        else:
            sifted.words.add(word)
            continue
        sifted.skipped[reason] += 1
        sifted.examples.setdefault(reason, entry)
    return sifted
