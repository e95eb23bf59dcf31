"""What a word is worth, and which words a rack holds."""

from functools import lru_cache
from itertools import combinations

from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.lexicon import Lexicon

RACK_SIZE = 7


def word_score(word: str, house: HouseRules = USUAL) -> int:
    return sum(map(house.tiles.values.__getitem__, word)) + (house.bonus if len(word) == RACK_SIZE else 0)


def letters_in_play(house: HouseRules) -> str:
    """A set may list letters that only a blank could be."""
    return "".join(letter for letter, count in house.tiles.counts.items() if count)


def can_spell(word: str, rack: str) -> bool:
    for letter in word:
        if letter not in rack:
            return False
        rack = rack.replace(letter, "", 1)
    return True


def best_word(lexicon: Lexicon, rack: str) -> str | None:
    """The highest-scoring word in the rack; among equals, the first in the alphabet."""
    found = filter(None, map(lexicon.by_letters.get, _subsets(rack)))
    return min(found, key=lambda word: (-word_score(word, lexicon.rules), word), default=None)


def words_in(lexicon: Lexicon, rack: str) -> list[str]:
    """In the order of the alphabet."""
    anagrams = _anagrams(lexicon)
    return sorted(word for letters in _subsets(rack) for word in anagrams.get(letters, ()))


def _subsets(rack: str) -> set[str]:
    letters = sorted(rack)
    return {"".join(some) for size in range(len(letters)) for some in combinations(letters, size + 1)}


@lru_cache(maxsize=2)
def _anagrams(lexicon: Lexicon) -> dict[str, list[str]]:
    anagrams: dict[str, list[str]] = {}
    for word in lexicon.words:
        anagrams.setdefault("".join(sorted(word)), []).append(word)
    return anagrams
