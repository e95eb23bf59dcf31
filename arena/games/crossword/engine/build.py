"""The child process that builds a word list's tables, or learns its model. It prints STEPS lines.

python -m arena.games.crossword.engine.build tables|model FILE RULES DIGEST < WORDS
"""

import ctypes
import json
import mmap
import sys
from pathlib import Path

from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import Core
from arena.games.words.house_rules import HouseRules

STEPS = 20


def write_tables(path: Path, core: Core) -> None:
    listed = core.encoded(core.rules.tiles.read(sys.stdin.buffer.read().decode())).split(b"\0")
    # A short word is the likeliest to be looked up, and the first to be added is found at the first probe.
    words = sorted((word for word in listed if 2 <= len(word) <= core.widths.SIZE), key=len)
    entries = (3 * len(words), 4 * sum(map(len, words)) // 3, 4 * len(words))
    masks = files.Masks(*((1 << max(6, count.bit_length())) - 1 for count in entries))
    memory = mmap.mmap(-1, sum(map(ctypes.sizeof, [masks, *files.table_arrays(core, masks).values()])))
    memory.write(bytes(masks))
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
