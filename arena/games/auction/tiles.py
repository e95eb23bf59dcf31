"""What a word is worth, and which words a rack holds."""

from itertools import combinations

from arena.games.words.tiles import VALUES

TYPE_CHECKING = False  # the built-in bots import this, and `typing` would slow every start
if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon

RACK_SIZE = 7
BONUS = 50


def word_score(word: str) -> int:
    return sum(map(VALUES.__getitem__, word)) + (BONUS if len(word) == RACK_SIZE else 0)


def can_spell(word: str, rack: str) -> bool:
    for letter in word:
        if letter not in rack:
            return False
        rack = rack.replace(letter, "", 1)
    return True


def best_word(lexicon: "Lexicon", rack: str) -> str | None:
    """The highest-scoring word in the rack; among equals, the first in the alphabet."""
    letters = sorted(rack)
    subsets = ("".join(some) for size in range(len(letters)) for some in combinations(letters, size + 1))
    found = filter(None, map(lexicon.by_letters.get, subsets))
    return min(found, key=lambda word: (-word_score(word), word), default=None)
