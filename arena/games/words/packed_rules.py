"""House rules at the head of a stored game, so that it can be read whatever becomes of the roster.

Stored results depend on this form: deflated JSON, with a shipped set or board given by its name alone.
"""

import json
import zlib
from functools import cache, lru_cache

from arena.games.words.house_rules import HouseRules
from arena.games.words.shipped_rules import BOARDS, TILE_SETS

_NO_HEADER = -zlib.MAX_WBITS
_MOST_BYTES = 1 << 16


@cache
def pack_rules(rules: HouseRules) -> bytes:
    fields = rules.to_json()
    if "tiles" in fields and TILE_SETS.get(rules.tiles.name) == rules.tiles:
        fields["tiles"] = rules.tiles.name
    if "board" in fields:
        fields["board"] = next((name for name in BOARDS if BOARDS[name] == rules.board), rules.board)
    return zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), wbits=_NO_HEADER)


def unpack_rules(packed: bytes) -> tuple[HouseRules, bytes]:
    """With the bytes that follow them."""
    stream = zlib.decompressobj(_NO_HEADER)
    return _rules(stream.decompress(packed, _MOST_BYTES)), stream.unused_data


@lru_cache(maxsize=8)
def _rules(text: bytes) -> HouseRules:
    fields = dict(json.loads(text))
    if isinstance(fields.get("tiles"), str):
        fields["tiles"] = HouseRules(TILE_SETS[fields["tiles"]]).to_json()["tiles"]
    if isinstance(fields.get("board"), str):
        fields["board"] = BOARDS[fields["board"]]
    return HouseRules.from_json(fields)
