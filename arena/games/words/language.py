"""Tells a list that is plainly not English, which the English tiles would spoil without a word."""

import re
from functools import cache

from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.spelling import spell
from arena.paths import shipped
from arena.reading.suggest import quoted

_SAMPLE = 20_000
# Many players' lists have no accents, or need none.
_COMMONEST = {
    "french": "AVEC NOUS CETTE ETRE AUSSI TOUJOURS",
    "german": "NICHT AUCH WERDEN EINE SICH ODER",
    "spanish": "PERO CUANDO PORQUE TIENE HACER DESDE",
    "catalan": "AQUEST AMB MOLT SEVA TAMBE DESPRES",
    "polish": "JEST TYLKO PRZEZ JESZCZE BARDZO TEGO",
    "dutch": "NIET ZIJN VOOR MAAR HEEFT WORDEN",
    "norwegian": "IKKE JEG ETTER NOEN HVOR MELLOM",
}


def foreign_sign(entries: list[str], words: dict[str, None]) -> tuple[str, str | None] | None:
    """What shows it, and its set if that is certain. `words` are those kept, in the English tiles."""
    sample = entries[:: len(entries) // _SAMPLE + 1]
    accented = list(filter(has_accent, sample))
    named = [name for name, common in _COMMONEST.items() if sum(map(words.__contains__, common.split())) > 3]
    if len(accented) * 30 <= len(sample) and not named:
        return None
    # Without its accent, a foreign word may be an English one, as BÄR is.
    plain = [entry for entry in sample if entry.isascii() and entry.isalpha()]
    judged = list(spell(plain if len(plain) * 5 >= len(sample) else sample, TILE_SETS["english"]))
    needed = (1 + len(accented) / len(sample)) / 2 if plain else 1 / 2  # more, the more accents there are
    if sum(word in _english() for word in judged) >= needed * len(judged):
        return None
    if not named:
        return quoted(accented[len(accented) // 2]), None
    example = next(filter(words.__contains__, _COMMONEST[named[0]].split()))
    return quoted(example), None if named[1:] else named[0]


def has_accent(entry: str) -> bool:
    """Or any letter beyond A to Z."""
    return not entry.isascii() and bool(re.search(r"[^\W\0-\x7f]|[\u0300-\u036f]", entry))


@cache
def _english() -> set[str]:
    return set((shipped("wordlists/crossword") / "standard.txt").read_text("ascii").split())
