"""Decides which entries are playable words, and spells them in a set's tiles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.games.words.rules import WordRules
from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.tile_set import TileSet

# Word-game lists flag some entries with these: uncountable, new, or valid in one lexicon only.
_MARKS = "%!*+#$^~&@?<>†‡°"
_NOT_DECOMPOSED = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "ẞ": "SS"})
_BATCH = 50_000  # entries that are spelled as one text, which is many times quicker


@dataclass(slots=True)
class Sifted:
    words: dict[str, None] = field(default_factory=dict)  # in the list's order, which is quick to sort
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    examples: dict[str, str] = field(default_factory=dict)


def unbracketed(text: str, tiles: TileSet) -> str:
    """`[CH]` as the one character of that tile, or as its letters if the set lacks it."""
    known = {name: name for each in TILE_SETS.values() for name in _long_tiles(each)} | _long_tiles(tiles)

    def tile(found: re.Match[str]) -> str:
        letters = known.get(found[1].upper(), found[0])
        return letters.lower() if found[1].islower() else letters

    return re.sub(rf"\[((?i:{'|'.join(known)}))\]", tile, text)


def fold(text: str, tiles: TileSet) -> str:
    """Upper case, with plainer letters for those that the set lacks."""
    if text.isascii():
        return text.upper()
    text = unicodedata.normalize("NFC", text.upper())
    for lacking in set(re.findall(rf"[^\0-\x7f{''.join(tile.name for tile in tiles.tiles)}]", text)):
        bare = "".join(c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
        text = text.replace(lacking, bare.upper().translate(_NOT_DECOMPOSED))
    return text


def spell(entries: list[str], tiles: TileSet) -> Iterator[str]:
    """With one character for each tile. What no tile spells is left as it is."""
    long = _long_tiles(tiles)
    forms = {name.replace("·", dot): letter for name, letter in long.items() for dot in "·.•"}
    # Spanish and Catalan forbid C and H for CH. Other languages have both, which only brackets tell apart.
    if long and tiles.name not in TILE_SETS and {*long.values()} & {*"".join(entries).upper()}:
        forms = {}
    pattern = re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))))
    for start in range(0, len(entries), _BATCH):
        batch = [entry.rstrip(_MARKS).replace("\n", " ") for entry in entries[start : start + _BATCH]]
        text = fold("\n".join(batch), tiles)
        yield from (pattern.sub(lambda found: forms[found[0]], text) if forms else text).split("\n")


def sift(entries: list[str], rules: WordRules, tiles: TileSet) -> Sifted:
    # A capital marks a name only where most entries have none. In German it marks every noun.
    capitals_are_names = sum(map(str.islower, entries)) * 2 > len(entries)
    first_counts = not _is_german(tiles)
    sifted, letters = Sifted(), tiles.letters
    for entry, word in zip(entries, spell(entries, tiles), strict=True):
        if not word or word.strip(letters):
            reason = _misspelled(word)
        elif capitals_are_names and not entry.islower() and (first_counts or not entry[1:].islower()):
            reason = "with capitals, as names"
        elif len(word) > rules.longest:
            reason = f"longer than {rules.longest} letters"
        elif len(word) < rules.shortest:
            reason = f"shorter than {rules.shortest} letters"
        elif word in sifted.words:
            reason = "repeated"
        else:
            sifted.words[word] = None
            continue
        sifted.skipped[reason] += 1
        sifted.examples.setdefault(reason, entry)
    return sifted


def _is_german(tiles: TileSet) -> bool:
    """Whatever its counts and values."""
    return set(tiles.letters) == set(TILE_SETS["german"].letters)


def _misspelled(word: str) -> str:
    if "'" in word or "’" in word:
        return "with an apostrophe"
    return "with a letter that no tile has" if word.isalpha() else "with spaces, digits or other signs"


def _long_tiles(tiles: TileSet) -> dict[str, str]:
    named = zip(tiles.tiles, tiles.letters, strict=True)
    return {tile.name: letter for tile, letter in named if len(tile.name) > 1}
