"""The highest-scoring play, for stand-ins and commentary: the library's search, on a list in memory."""

from functools import lru_cache

from arena.games.crossword.board import Board
from arena.games.crossword.moves import Play
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import tile_counts, tile_values
from arena.games.words.lexicon import Lexicon
from arena.players import crossword as library


class _Greeted(library.State):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self._lexicon, rules = lexicon, lexicon.rules
        for tile, count in tile_counts(rules).items():
            name = rules.tiles.written(tile)
            self.counts[name], self.values[name] = count, tile_values(rules)[tile]
        self.premiums, self.bonus = rules.board, rules.bonus

    def _read_list(self) -> str:
        return self._lexicon.text.decode()


@lru_cache(maxsize=1)
def library_state(lexicon: Lexicon) -> library.State:
    """As it is after the handshake. It keeps the list's index."""
    return _Greeted(lexicon)


def library_board(lexicon: Lexicon, board: Board) -> library.Board:
    return library.Board(library_state(lexicon), map(lexicon.rules.tiles.written, board.rows))


def best_play(lexicon: Lexicon, board: Board, rack: str) -> Play | None:
    found = library_board(lexicon, board).best_play(lexicon.rules.tiles.written(rack))
    move = judge(board, str(found or "pass"))
    return move if isinstance(move, Play) else None


def every_play(lexicon: Lexicon, board: Board, rack: str) -> list[str]:
    """Written, from the highest score down. A random opening depends on this order: it never changes."""
    plays = library_board(lexicon, board).plays(lexicon.rules.tiles.written(rack))
    return [text for _, text in sorted((-play.score, str(play)) for play in plays)]
