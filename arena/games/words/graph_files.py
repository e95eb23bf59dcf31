"""Other programs' binary files: the word graphs and leaves of wolges, Macondo and MAGPIE, and Quackle's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arena.errors import ArenaError
from arena.games.words.rules import Layout
from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.tile_set import BLANK, TileSet
from arena.games.words.unpack import MAX_BYTES
from arena.games.words.word_graph import CODES, Damaged, WordGraph, spelled
from arena.reading.files import read_limited, shown

Paths = list[NDArray[np.uint8]]

_TELLING = 5000  # letters, from which on their frequencies show a language
_LARGEST_LEAVE_VALUE = 10_000


def graph_words(path: Path, tiles: TileSet, layout: Layout) -> list[str]:
    """Most of these files number their letters, in the order of `tiles`."""
    data, suffix = read_limited(path, MAX_BYTES), path.suffix.lower()
    with _refusing(path):
        if suffix == ".dawg":
            paths, names = _quackle(data)
        else:
            graph, names = _kwg(data, big=suffix == ".kbwg"), []
            only_gaddag = not graph.arc[0] and len(graph.arc) > 1
            paths = graph.paths(int(graph.arc[int(only_gaddag)]), only_gaddag)
        uses = _uses(paths)
        if not uses.any():
            raise Damaged("it has no words")
        if uses[0] or (names and uses[len(names) + 1 :].any()):
            raise Damaged("it has a word with no letter of its alphabet")
        if not names:
            _check_alphabet(path, uses[1:], tiles, layout)
        own = {tile.name: letter for tile, letter in zip(tiles.tiles, tiles.letters, strict=True)}
        forms = [own.get(name, name) for name in names or own]
        words = list(spelled(paths, dict(enumerate(forms, 1))))
        if not names and len(set(words)) < len(words):
            raise Damaged("it has a word twice")
    return words


def read_klv(path: Path, tiles: TileSet) -> dict[str, float]:
    """Each leave has one character for a tile, in the set's order, after its blanks.

    The file has a count of nodes, a graph of the leaves, a count of values, and the values in the leaves'
    order: as floats in a .klv2, and as 16-bit numbers of 256ths in the older .klv.
    """
    data = read_limited(path, MAX_BYTES)
    with _refusing(path):
        end = 4 + 4 * int.from_bytes(data[:4], "little")
        count, stored = int.from_bytes(data[end : end + 4], "little"), data[end + 4 :]
        wide = len(stored) == 4 * count
        if not count or not (wide or (len(stored) == 2 * count and path.suffix.lower() == ".klv")):
            raise Damaged("its length is not what it says")
        values = np.frombuffer(stored, "<f4") if wide else np.frombuffer(stored, "<i2") / 256
        if not (np.isfinite(values).all() and np.abs(values).max() <= _LARGEST_LEAVE_VALUE):
            raise Damaged("it has a value that no leave can have")
        graph = _kwg(data[4:end])
        paths = graph.paths(int(graph.arc[0]))
        numbered = sorted(spelled(paths, {code: chr(CODES + code) for code in range(CODES)}))
        if len({*numbered}) != count or len(numbered) != count:
            raise Damaged("its leaves and its values differ in number")
        if any((rows[:, 1:] < rows[:, :-1]).any() for rows in paths):
            raise Damaged("it has a leave whose tiles are out of order")
    if _uses(paths)[len(tiles.tiles) + 1 :].any():
        raise ArenaError(f"{shown(path)} holds the leaves of a set with more letters than these tiles have")
    letters = dict(enumerate(BLANK + tiles.letters, CODES))
    return dict(zip("\n".join(numbered).translate(letters).split("\n"), values.tolist(), strict=True))


def _kwg(data: bytes, big: bool = False) -> WordGraph:
    """Nodes of 32 bits. The first leads to the DAWG, and the second to the GADDAG if there is one."""
    if len(data) % 4:
        raise Damaged("it ends within a node")
    nodes = np.frombuffer(data, "<u4")
    if big:
        code, flags, arc = nodes & 0x3F, nodes >> 6, nodes >> 8
    else:
        code, flags, arc = nodes >> 24, nodes >> 22, nodes & 0x3FFFFF
    graph = WordGraph(code.astype(np.int32), flags & 2 != 0, flags & 1 != 0, arc.astype(np.int32))
    if graph.code[0]:
        raise Damaged("it does not start as a word graph does")
    return graph


def _quackle(data: bytes) -> tuple[Paths, list[str]]:
    """Nodes of 7 bytes: an arc, a letter with flags, and a rank. Version 1 names its letters first."""
    if data[:1] not in (b"\0", b"\1") or len(data) < 21:
        raise Damaged("it does not start as Quackle's .dawg does")
    old, names, body = not data[0], [], data
    if not old:
        *listed, body = data[21:].split(b" ", data[20])
        names = [name.decode(errors="replace").strip("|[]").upper() for name in listed]
        if len(names) != data[20] or not 0 < len(names) < CODES or not all(0 < len(n) < 9 for n in names):
            raise Damaged("its alphabet cannot be read")
    if len(body) % 7:
        raise Damaged("it ends within a node")
    nodes = np.frombuffer(body, np.uint8).reshape(-1, 7)
    arc = (nodes[:, :3] @ np.array([1 << 16, 1 << 8, 1])).astype(np.int32)
    letter = nodes[:, 3].astype(np.int32)
    code = (letter & (31 if old else 63)) + 1
    code[:1] = 0  # the root's is not a letter
    accepts = letter & 32 != 0 if old else np.any(nodes[:, 4:], axis=1)
    paths = WordGraph(code, accepts, letter & 64 != 0, arc).paths(int(arc[0]))
    if not old and sum(map(len, paths)) != int.from_bytes(data[17:20]):
        raise Damaged("it does not have as many words as it says")
    return paths, names


def _uses(paths: Paths) -> NDArray[np.int64]:
    """Of each code."""
    return sum((np.bincount(rows.ravel(), minlength=CODES) for rows in paths), np.zeros(CODES, np.int64))


def _check_alphabet(path: Path, uses: NDArray[np.int64], tiles: TileSet, layout: Layout) -> None:
    """In another alphabet the words would be nonsense. A language's tiles follow its letters' frequencies."""

    def fit(tiles: TileSet) -> float:
        copies = np.array([tile.copies for tile in tiles.tiles])
        if uses[len(copies) :].any():
            return -1
        return float(copies @ uses[: len(copies)] / (np.linalg.norm(copies) * np.linalg.norm(uses) or 1))

    best = max(TILE_SETS.values(), key=fit)
    # A long list reaches the end of its own alphabet.
    misfit = fit(tiles) < fit(best) - 0.08 or (tiles.name in TILE_SETS and not uses[len(tiles.tiles) - 1])
    if misfit and uses.sum() >= _TELLING and fit(best) > 0.93 and best.letters != tiles.letters:
        raise ArenaError(
            f"{shown(path)} numbers its letters as the {best.name.title()} tiles do."
            f" Choose them with {layout.typed('tiles', best.name)}, or a set in the same order."
        )
    if fit(tiles) < 0:
        raise ArenaError(
            f"{shown(path)} has more letters than the {len(tiles.tiles)} of these tiles."
            f" Choose its own set with {layout.typed('tiles', 'SET')}."
        )


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise ArenaError(f"{shown(path)} is damaged, or no {path.suffix} file: {error}") from None
