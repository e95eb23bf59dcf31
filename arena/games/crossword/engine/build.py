"""The child process that builds a word list's tables, or learns its model. It prints STEPS lines.

python -m arena.games.crossword.engine.build tables|model FILE RULES DIGEST < WORDS
"""

import ctypes
import json
import mmap
import sys
from collections import Counter
from pathlib import Path

from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.tables import Regions
from arena.games.words.house_rules import HouseRules

STEPS = 20


def _mask(entries: int) -> int:
    return (1 << max(6, entries.bit_length())) - 1


def _regions(core: Core, by_length: Counter[int]) -> Regions:
    regions: Regions = core.tables.Regions()
    regions.spelled_mask, regions.fragment_mask = _mask(24 * by_length.total()), _mask(4 * by_length.total())
    words = holes = 0
    for length in range(core.tables.LENGTHS):
        word_mask, hole_mask = _mask(3 * by_length[length]), _mask(4 * length * by_length[length] // 3)
        regions.of_words[length] = core.tables.Region(words, word_mask)
        regions.of_holes[length] = core.tables.Region(holes, hole_mask)
        words, holes = words + word_mask + 1 + by_length[length], holes + hole_mask + 1
    return regions


def write_tables(path: Path, core: Core) -> None:
    listed = core.encoded(core.rules.tiles.read(sys.stdin.buffer.read().decode())).split(b"\0")
    words = sorted((word for word in listed if 2 <= len(word) <= core.widths.SIZE), key=len)  # by region
    regions = _regions(core, Counter(map(len, words)))
    memory = mmap.mmap(-1, files.HEAD + sum(map(ctypes.sizeof, files.table_arrays(core, regions).values())))
    memory.write(bytes(regions))
    tables = files.tables_in(core, memory)
    for step in range(STEPS):
        share = words[len(words) * step // STEPS : len(words) * (step + 1) // STEPS]
        text = b"".join(word + b"\0" for word in share)
        core.tables.add_words(tables, text, len(text))
        print(flush=True)
    path.write_bytes(memory)


def write_model(path: Path, core: Core, digest: str) -> None:
    from arena.games.crossword.engine.training import first_model

    tables = files.tables_in(core, files.mapped(files.tables_path(core, digest)))
    shown = 0

    def show(share: float) -> None:
        nonlocal shown
        print("\n" * (int(share * STEPS) - shown), end="", flush=True)
        shown = int(share * STEPS)

    path.write_text(first_model(core, tables, digest, show).text())


if __name__ == "__main__":
    task, file, rules, digest = sys.argv[1:]
    for_rules = Core(HouseRules.from_json(json.loads(rules)))
    write_tables(Path(file), for_rules) if task == "tables" else write_model(Path(file), for_rules, digest)
