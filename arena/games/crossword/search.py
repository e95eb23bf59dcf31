"""The highest-scoring play, for stand-ins and commentary: the library's search, on a list in memory."""

from functools import lru_cache

from arena.games.crossword.board import PREMIUMS, Board
from arena.games.crossword.moves import Play
from arena.games.crossword.notation import Placement, parse_move
from arena.games.crossword.rules import fit
from arena.games.crossword.tiles import COUNTS, VALUES
from arena.games.words.lexicon import Lexicon
from arena.players import crossword as library


class _Greeted(library.State):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self._lexicon = lexicon
        self.counts, self.values = COUNTS, {tile: VALUES[tile] for tile in COUNTS}
        self.premiums = tuple(PREMIUMS.split("/"))

    def _read_list(self) -> list[str]:
        return self._lexicon.text.decode().split()


@lru_cache(maxsize=1)
def library_state(lexicon: Lexicon) -> library.State:
    """As it is after the handshake. It keeps the list's index."""
    return _Greeted(lexicon)


def best_play(lexicon: Lexicon, board: Board, rack: str) -> Play | None:
    found = library.Board(library_state(lexicon), board.rows).best_play(rack)
    placement = parse_move(str(found or "pass"), board)
    return fit(board, placement) if isinstance(placement, Placement) else None


def every_play(lexicon: Lexicon, board: Board, rack: str) -> list[str]:
    """From the highest score down. A random opening depends on this order, so it never changes."""
    plays = library.Board(library_state(lexicon), board.rows).plays(rack)
    return [text for _, text in sorted((-play.score, str(play)) for play in plays)]
