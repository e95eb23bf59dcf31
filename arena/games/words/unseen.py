"""The tiles that a player has not seen, for a person."""

from collections.abc import Iterable

from arena.games.words.tile_set import BLANK, TileSet
from arena.text import plural


def unseen_counts(tiles: TileSet, seen: Iterable[str], blanks: int = 0) -> dict[str, int]:
    """By each tile's written form, in the alphabet's order."""
    counts = {**tiles.counts, **({BLANK: blanks} if blanks else {})}
    for tile in seen:
        counts[tile] -= 1
    return {tiles.written(tile): count for tile, count in counts.items()}


def unseen_text(counts: dict[str, int]) -> str:
    groups = " ".join(tile * count for tile, count in counts.items() if count)
    return f"{plural(sum(counts.values()), 'tile')} unseen: {groups}"
