"""The engine's files in the cache. Every process maps them into memory, so that all share one copy.

Each is its arrays, in this machine's byte order, and then a checksum. Their names change with the sources of
the compiled code, and with those of the rules that bear on them.
"""

import ctypes
import hashlib
import mmap
from pathlib import Path
from typing import Annotated, Any

from arena.engines import locations
from arena.engines.native import object_file
from arena.engines.native.layout import c_type, packed
from arena.games.crossword.engine.codes import Core
from arena.games.crossword.engine.core.tables import Regions, Tables

SHIPPED_MODEL = Path(__file__).parent / "model.json"
_TRAINING = Path(__file__).parent / "training.py"

HEAD = 4096  # bytes of the tables' file, which hold its `Regions`


def tables_path(core: Core, wordlist_digest: str) -> Path:
    return _named(core, "words", wordlist_digest.encode())


def model_path(core: Core, wordlist_digest: str, kind: str = "model") -> Path:
    rules = core.rules
    facts = wordlist_digest, rules.tiles.tiles, rules.tiles.blanks, rules.board, rules.bonus
    return _named(core, kind, repr(facts).encode() + SHIPPED_MODEL.read_bytes() + _TRAINING.read_bytes())


def model_leaves_path(core: Core, wordlist_digest: str) -> Path:
    return model_path(core, wordlist_digest, "leaves")


def listed_leaves_path(core: Core, listed: bytes) -> Path:
    return _named(core, "leaves", listed)


def _named(core: Core, kind: str, content: bytes) -> Path:
    code = object_file.source_digest(core.package) + core.rules.tiles.written(core.racks.ORDER)
    digest = hashlib.sha256(code.encode() + content).hexdigest()
    return locations.engine_folder() / f"crossword-{kind}-{digest[:32]}.bin"


def table_arrays(core: Core, regions: Regions) -> dict[str, Any]:
    """The type of each part of the file."""
    words, holes = regions.of_words[-1].start, regions.of_holes[-1].start
    return {
        "fragments": core.tables.Fragment * (regions.fragment_mask + 1),
        "hooks": ctypes.c_int64 * holes,
        "words": core.tables.Word * words,
        "completions": core.widths.c_letters * holes,
        "spelled": ctypes.c_uint8 * (3 * (regions.spelled_mask + 1) // 8),
        "spells": core.widths.c_letters * core.racks.RACKS,
    }


def tables_in(core: Core, memory: Any) -> Tables:
    regions, offset = core.tables.Regions.from_buffer(memory), HEAD
    tables: Tables = core.tables.Tables(regions=ctypes.pointer(regions))
    for name, array in table_arrays(core, regions).items():
        setattr(tables, name, array.from_buffer(memory, offset))
        offset += ctypes.sizeof(array)
    return tables


def mapped(path: Path) -> Any:
    """Read-only, so that a large file does not count against a bot's limit of memory."""
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    # ctypes builds only on memory that it could write to, so it is given the bare address.
    _, _, size, _, address, *_ = packed(memory, c_type(Annotated[Any, "u1", ...]))
    array: Any = (ctypes.c_char * size).from_address(address)
    array.owner = memory
    return array
