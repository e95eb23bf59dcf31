"""A crossword bot. Its strategy is `worth` and `move`; crossword.py shows all that `state` knows.

Whatever you print goes to the bot's log.
"""

from __future__ import annotations

import re
from functools import cache

from crossword import Play, Player, State, split_tiles

KEEP = {"?": 20, "S": 7, "E": 2, "R": 1, "U": -4, "V": -5, "W": -3, "Q": -12}


@cache
def worth(leave: str) -> int:
    """What the tiles that a play keeps are worth, in points. A second copy of a letter gets in the way."""
    tiles = split_tiles(leave)
    copies = sum(tile != "?" and tile in tiles[:place] for place, tile in enumerate(tiles))
    return sum(KEEP.get(tile, 0) for tile in tiles) - 5 * copies


class Bot(Player):
    def move(self, state: State) -> Play | str:
        """The best of score and leave together. With an empty bag, only the score counts."""
        # A second blank waits a turn: with both, the search takes ten times as long.
        if plays := state.board.plays(re.sub(r"\?+", "?", state.rack)):
            return max(plays, key=lambda play: play.score + (worth(play.leave) if state.bag else 0))
        return f"exchange {state.rack}" if state.bag >= 7 else "pass"


if __name__ == "__main__":
    Bot().run()
