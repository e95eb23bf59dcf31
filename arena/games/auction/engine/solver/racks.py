"""Numbers every rack of up to six tiles, and scores every rack of seven.

Racks are numbered by size, so a rack's number is below that of any rack that it can grow into.
The empty rack is 0.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.leaves import ALPHABET, LETTER_BITS, LETTER_MASK, RACK_SIZE, codes


@dataclass(frozen=True, slots=True)
class Racks:
    starts: list[int]  # the first rack of each size from 0 to 6, then the number of racks
    left: NDArray[np.uint8]  # [letter, rack]: its tiles in a bag that lacks only this rack
    after: NDArray[np.int32]  # [letter, rack of up to five]: the rack with that letter, or 0 if none is left
    scores: NDArray[np.uint16]  # [letter, rack of six]: the best word's score with that letter
    spelling: NDArray[np.int32]  # each rack's letters plus 1, LETTER_BITS each, the first in the lowest bits


def number_racks(words: Mapping[str, int], counts: Sequence[int]) -> Racks:
    """`words` has the score of each set of letters that spells one. `counts` has each letter's tiles."""
    spellings, lefts = [np.zeros(1, np.int32)], [np.array(counts, np.uint8)[:, None]]
    for size in range(RACK_SIZE - 1):
        # Adding only letters from the rack's last onwards makes each rack once, in the order of `spelling`.
        last = spellings[-1] >> LETTER_BITS * max(size - 1, 0)
        letters, smaller = np.nonzero((lefts[-1] > 0) & (last <= np.arange(ALPHABET)[:, None] + 1))
        spellings.append((spellings[-1][smaller] | (letters + 1) << LETTER_BITS * size).astype(np.int32))
        lefts.append(lefts[-1][:, smaller])
        lefts[-1][letters, np.arange(len(letters))] -= 1
    starts = [0, *np.cumsum([len(of_size) for of_size in spellings]).tolist()]
    left = np.ascontiguousarray(np.concatenate(lefts, axis=1))

    after = np.zeros((ALPHABET, starts[-2]), np.int32)
    for size, spelling in enumerate(spellings[:-1]):
        racks = slice(starts[size], starts[size + 1])
        held = spelling >> LETTER_BITS * np.arange(size)[:, None] & LETTER_MASK
        for letter in range(ALPHABET):
            place = LETTER_BITS * (held <= letter).sum(axis=0)
            grown = (spelling >> place << LETTER_BITS | letter + 1) << place | spelling & (1 << place) - 1
            found = starts[size + 1] + np.searchsorted(spellings[size + 1], grown)
            after[letter, racks] = np.where(left[letter, racks], found, 0)
    return Racks(starts, left, after, _score(words, starts, after), np.concatenate(spellings))


def _score(words: Mapping[str, int], starts: list[int], after: NDArray[np.int32]) -> NDArray[np.uint16]:
    first_five, first_six, total = starts[-3:]
    best = np.zeros(total, np.uint16)
    scores = np.zeros((ALPHABET, total - first_six), np.uint16)
    steps = after.data

    def find(letters: Iterable[int]) -> int:
        rack = 0
        for letter in letters:
            if not (rack := steps[letter, rack]):
                break
        return rack

    for word, score in words.items():
        letters = codes(word)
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
