"""The child process that builds a word list's tables, and prints one line for each of its STEPS.

python -m arena.games.crossword.engine.build FILE < WORDS
"""

import ctypes
import mmap
import sys
from collections.abc import Iterator
from pathlib import Path

from arena.games.crossword.engine.core.tables import add_words
from arena.games.crossword.engine.files import Masks, table_arrays, tables_in

STEPS = 20


def write_tables(path: Path, words: list[bytes]) -> Iterator[None]:
    # A short word is the likeliest to be looked up, and the first to be added is found at the first probe.
    words = sorted(words, key=len)
    entries = (3 * len(words), 4 * sum(map(len, words)) // 3, 4 * len(words))
    masks = Masks(*((1 << max(6, count.bit_length())) - 1 for count in entries))
    memory = mmap.mmap(-1, sum(map(ctypes.sizeof, [masks, *table_arrays(masks).values()])))
    memory.write(bytes(masks))
    tables = tables_in(memory)
    for step in range(STEPS):
        share = words[len(words) * step // STEPS : len(words) * (step + 1) // STEPS]
        text = b"".join(word + b"\n" for word in share)
        add_words(tables, text, len(text))
        yield
    path.write_bytes(memory)


if __name__ == "__main__":
    for _ in write_tables(Path(sys.argv[1]), sys.stdin.buffer.read().split()):
        print(flush=True)
