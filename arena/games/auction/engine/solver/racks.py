"""Numbers every rack of up to six tiles, and scores every rack of seven.

Racks are numbered by size, so a rack's number is below that of any rack that it can grow into.
The empty rack is 0.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.leaves import ALPHABET, LETTER_BITS, codes
from arena.games.auction.tiles import RACK_SIZE, word_score


@dataclass(frozen=True, slots=True)
class Racks:
    starts: list[int]  # the first rack of each size from 0 to 6, then the number of racks
    left: NDArray[np.uint8]  # [letter, rack]: its tiles in a bag that lacks only this rack
    after: NDArray[np.int32]  # [letter, rack of up to five]: the rack with that letter, or 0 if none is left
    scores: NDArray[np.uint8]  # [letter, rack of six]: the best word's score with that letter
    spelling: NDArray[np.int32]  # each rack's letters plus 1, LETTER_BITS each, the first in the lowest bits


def number_racks(words: Iterable[str], counts: Sequence[int]) -> Racks:
    """`counts` is the bag: how many tiles each letter has."""
    bag = np.array(counts, np.int64)
    # A rack's key has one digit a letter, in a base just large enough for that letter's tiles.
    digit = np.cumprod(np.concatenate([[1], bag[:-1] + 1]))
    keys = [np.zeros(1, np.int64)]
    for _ in range(RACK_SIZE - 1):
        smaller = keys[-1]
        # Adding only letters from the rack's last onwards makes each rack once.
        grown = (smaller[smaller < digit[letter] * bag[letter]] + digit[letter] for letter in range(ALPHABET))
        keys.append(np.sort(np.concatenate(list(grown))))
    starts = [0, *np.cumsum([len(of_size) for of_size in keys]).tolist()]
    every = np.concatenate(keys)
    left = np.stack(
        [
            (count - every // unit % (count + 1)).astype(np.uint8)
            for count, unit in zip(bag, digit, strict=True)
        ]
    )

    after = np.zeros((ALPHABET, starts[-2]), np.int32)
    for size, smaller in enumerate(keys[:-1]):
        racks = slice(starts[size], starts[size + 1])
        for letter in range(ALPHABET):
            found = starts[size + 1] + np.searchsorted(keys[size + 1], smaller + digit[letter])
            after[letter, racks] = np.where(left[letter, racks], found, 0)
    return Racks(starts, left, after, _score(words, starts, after), _spell(bag, left))


def _score(words: Iterable[str], starts: list[int], after: NDArray[np.int32]) -> NDArray[np.uint8]:
    first_five, first_six, total = starts[-3:]
    best = np.zeros(total, np.uint8)
    scores = np.zeros((ALPHABET, total - first_six), np.uint8)
    steps = after.data

    def find(letters: Iterable[int]) -> int:
        rack = 0
        for letter in letters:
            if not (rack := steps[letter, rack]):
                break
        return rack

    for word in {"".join(sorted(word)) for word in words}:
        letters, score = codes(word), word_score(word)
        if len(word) < RACK_SIZE:
            best[find(letters)] = score
        else:
            for place, last in enumerate(letters):
                if six := find(letters[:place] + letters[place + 1 :]):
                    scores[last, six - first_six] = score
    best[0] = 0  # where the words that the bag cannot spell went

    for size in range(RACK_SIZE - 1):
        racks = slice(starts[size], starts[size + 1])
        for grown in after[:, racks]:
            best[grown] = np.maximum(best[grown], best[racks])
        best[0] = 0

    # Short of a seven, a word leaves out the new tile or one of the other six.
    np.maximum(scores, best[first_six:], out=scores)
    fives = after[:, first_five:]
    with_new_tile = best[fives]
    for grown in fives:
        sixes = grown[grown > 0] - first_six
        scores[:, sixes] = np.maximum(scores[:, sixes], with_new_tile[:, grown > 0])
    return scores


def _spell(bag: NDArray[np.int64], left: NDArray[np.uint8]) -> NDArray[np.int32]:
    spelling = np.zeros(left.shape[1], np.int32)
    for letter in reversed(range(ALPHABET)):
        for copy in range(min(bag[letter], RACK_SIZE - 1)):
            holders = left[letter] < bag[letter] - copy
            spelling[holders] = spelling[holders] << LETTER_BITS | letter + 1
    return spelling
