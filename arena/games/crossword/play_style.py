"""The crossword game's decisions and habits, for `arena audit`."""

import re
from collections.abc import Iterable, Iterator
from statistics import fmean

from arena.games.crossword.moves import Play
from arena.games.crossword.record import GameRecord
from arena.games.crossword.search import library_board
from arena.games.words.lexicon import Lexicon
from arena.model.play_style import Decision, Habit
from arena.players import crossword as library

_OPEN_TURNS = 16  # after these, the rival's play and the end of the bag decide much of what a turn can score
_STARTERS_KEEP = {"?": 20, "S": 7, "E": 2, "R": 1, "U": -4, "V": -5, "W": -3, "Q": -12}


class CrosswordPlayStyle:
    habits = (
        Habit("mean score of a turn", least=6, easing=-1),
        Habit("share of turns with no tile placed", least=0.15, easing=1),
    )

    def decisions(self, record: GameRecord) -> Iterator[Decision]:
        board = 0  # stands for the plays so far
        for number, (seat, rack, move) in enumerate(record.turns, start=1):
            if isinstance(move, Play):
                yield Decision(seat, (number,), (board, rack), (board, rack), None, (board, rack), str(move))
                board = hash((board, str(move)))

    def is_obvious(self, record: GameRecord, decision: Decision, words: Lexicon) -> bool:
        """It has the highest score, with one blank or with none, or the highest by the starter's count."""
        before = (decision.moment[0] or 1) - 1
        _, rack, move = record.turns[before]
        board, written = library_board(words, record.board(before)), words.rules.tiles.written
        rack = written(rack)
        plays = board.plays(re.sub(r"\?+", "?", rack))
        plain = board.plays(rack.replace("?", "")) if "?" in rack else plays
        if move.score >= _top_score(plays) or move.score == _top_score(plain):
            return True
        merits = {str(play): play.score + starters_worth(play.leave) for play in plays}
        return merits.get(written(str(move))) == max(merits.values())

    def measure(self, record: GameRecord, seat: int, words: Lexicon) -> list[float | None]:
        moves = [turn.move for turn in record.turns[:_OPEN_TURNS] if turn.seat == seat]
        return [fmean(move.score for move in moves), fmean(not isinstance(move, Play) for move in moves)]


def _top_score(plays: Iterable[library.Play]) -> int:
    return max((play.score for play in plays), default=0)


def starters_worth(leave: str) -> int:
    """What the starters in every language think that these tiles are worth."""
    tiles = library.split_tiles(leave)
    letters = [tile for tile in tiles if tile != "?"]
    return sum(_STARTERS_KEEP.get(tile, 0) for tile in tiles) - 5 * (len(letters) - len(set(letters)))
