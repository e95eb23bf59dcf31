"""The rules that a contest may change, as one value. A word list carries the ones that it is played by."""

from dataclasses import dataclass
from typing import Any

from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.games.words.tile_set import Tile, TileSet
from arena.text import plural


@dataclass(frozen=True)
class HouseRules:
    tiles: TileSet = TILE_SETS["english"]
    # Rows of `.`, and of `d`, `t` and `q` for a letter's premium, and `D`, `T` and `Q` for a word's.
    board: tuple[str, ...] = BOARDS["standard"]
    bonus: int = 50
    start_points: int = 100

    @property
    def changes(self) -> list[str]:
        """What differs from the usual, for a reader."""
        tiles, side = self.tiles, len(self.board)
        listed = ", ".join(f"{name} {copies}×{value}" for name, copies, value in tiles.tiles)
        own = f"tiles, as count×value: {listed}, and {plural(tiles.blanks, 'blank')}"
        board = f"a board of its own, {side}×{side}"
        told = {
            "tiles": f"the {tiles.name.title()} tiles" if tiles.name in TILE_SETS else own,
            "board": f"the super board, {side}×{side}" if self.board == BOARDS["super"] else board,
            "bonus": f"a bonus of {self.bonus:,}",
            "start_points": f"{plural(self.start_points, 'point')} at the start",
        }
        return [told[key] for key in self.to_json()]

    def to_json(self) -> dict[str, Any]:
        """By roster key, and only what differs from the usual."""
        tiles = {
            "name": self.tiles.name,
            "tiles": list(map(list, self.tiles.tiles)),
            "blanks": self.tiles.blanks,
        }
        whole = {
            "tiles": tiles,
            "board": list(self.board),
            "bonus": self.bonus,
            "start_points": self.start_points,
        }
        return {key: value for key, value in whole.items() if getattr(self, key) != getattr(USUAL, key)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "HouseRules":
        tiles = stored.get("tiles")
        return cls(
            TileSet(tiles["name"], tuple(Tile(*each) for each in tiles["tiles"]), tiles["blanks"])
            if tiles
            else USUAL.tiles,
            tuple(stored.get("board", USUAL.board)),
            stored.get("bonus", USUAL.bonus),
            stored.get("start_points", USUAL.start_points),
        )


USUAL = HouseRules()
