"""Lists the words of a graph from a file, which may be damaged in any way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arena.games.words.listing import MAX_ENTRIES

Numbers = NDArray[np.int32]
Flags = NDArray[np.bool_]

CODES = 64  # a node's letter is a number below this
_DEEPEST = 64
_MAX_PREFIXES = 5 * MAX_ENTRIES


class Damaged(Exception):
    """Its text says what is wrong with the file."""


@dataclass(frozen=True)
class WordGraph:
    """The choices after a prefix are neighbours, up to one that is `last`. Its `arc` leads on, unless 0."""

    code: Numbers
    accepts: Flags
    last: Flags
    arc: Numbers

    def __post_init__(self) -> None:
        if not len(self.arc) or not self.last[-1] or self.arc.max() >= len(self.arc):
            raise Damaged("it refers to nodes past its end")
        if self.code.max() >= CODES:
            raise Damaged("it has a node with no possible letter")

    def paths(self, root: int, gaddag: bool = False) -> list[NDArray[np.uint8]]:
        """For each length, a row of codes for each word.

        A GADDAG holds each word once as its first letter, a 0 and the rest, among other spellings.
        """
        self._measure(root, gaddag)
        found: list[NDArray[np.uint8]] = []
        starts, prefixes = np.array([root] if root else [], np.int32), np.zeros((1, 0), np.uint8)
        while len(starts):
            parents, nodes = self._choices(starts, turning=gaddag and len(found) == 1)
            prefixes = np.column_stack([prefixes[parents], self.code[nodes].astype(np.uint8)])
            words = prefixes[self.accepts[nodes]]
            found.append(np.delete(words, 1, axis=1) if gaddag and found else words)
            goes_on = self.arc[nodes] != 0
            starts, prefixes = self.arc[nodes[goes_on]], prefixes[goes_on]
        return found

    def _measure(self, root: int, gaddag: bool) -> None:
        """Counts the paths without listing them, since a few nodes can hold billions, or a loop."""
        starts, ways = np.array([root] if root else [], np.int32), np.ones(1)
        prefixes = words = 0.0
        for depth in range(_DEEPEST):
            if not len(starts):
                return
            prefixes += (ways * self._widths[starts]).sum()
            if prefixes > _MAX_PREFIXES:
                break
            parents, nodes = self._choices(starts, turning=gaddag and depth == 1)
            words += ways[parents][self.accepts[nodes]].sum()
            if words > MAX_ENTRIES:
                break
            goes_on = self.arc[nodes] != 0
            if not (goes_on | self.accepts[nodes]).all():
                raise Damaged("it has a path that ends in no word")
            starts, places = np.unique(self.arc[nodes[goes_on]], return_inverse=True)
            ways = np.bincount(places, ways[parents][goes_on]).astype(float)
        raise Damaged(f"it has a loop, or more than the limit of {MAX_ENTRIES:,} entries")

    def _choices(self, starts: Numbers, turning: bool) -> tuple[Numbers, Numbers]:
        """Every node that follows one of these prefixes, beside the prefix's place."""
        widths = self._widths[starts]
        parents = np.repeat(np.arange(len(starts), dtype=np.int32), widths)
        offsets = starts - (np.cumsum(widths, dtype=np.int32) - widths)
        nodes = np.arange(len(parents), dtype=np.int32) + offsets[parents]
        kept = self.code[nodes] == 0 if turning else slice(None)
        return parents[kept], nodes[kept]

    @cached_property
    def _widths(self) -> Numbers:
        places = np.arange(len(self.last), dtype=np.int32)
        ends = np.minimum.accumulate(np.where(self.last, places, len(places))[::-1])[::-1]
        return (ends - places + 1).astype(np.int32)


def spelled(paths: list[NDArray[np.uint8]], letters: Mapping[int, str]) -> Iterator[str]:
    for rows in paths:
        lines = np.column_stack([rows, np.full(len(rows), CODES, np.uint8)])
        yield from lines.tobytes().decode().translate({**letters, CODES: "\n"}).split("\n")[:-1]
