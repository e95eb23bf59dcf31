"""The one place that decides what a seat is told, and what its replies count as.

A seat hears its own rack, its own seed and its own faults. All else that it hears is public: the board, the
scores and how many tiles are in the bag or were exchanged. A fault looks like any pass to the rival.
"""

from collections.abc import Sequence

from arena.games.crossword.board import Board
from arena.games.crossword.moves import COLUMNS, PASS, Exchange, IllegalMove, Move, Play, Reason, Turn
from arena.games.crossword.record import GameRecord
from arena.games.crossword.state import GameState
from arena.games.crossword.tiles import tile_counts, tile_values
from arena.games.words.house_rules import USUAL, HouseRules
from arena.model.record import Moment
from arena.model.referee import Illegal, Listeners, Referee, Request

MOVE = Request("move", "<8H WORD, exchange ABC or pass>")

# Examples start at the centre of the board in play.
_DIRECTIONS = (
    "`{row}{column} WORD` runs across from column {column} of row {row}, and `{column}{row} WORD` runs down. "
    "Rows count from 1."
)
_ADVICE = {
    Reason.UNREADABLE: "Reply `move <id> {row}{column} WORD`, `move <id> exchange ABC` or `move <id> pass`.",
    Reason.OFF_THE_BOARD: _DIRECTIONS,
    Reason.SQUARE_TAKEN: _DIRECTIONS,
    Reason.SQUARE_EMPTY: "Brackets and `.` are only for letters that are on the board already.",
    Reason.NOT_WHOLE: "Give the whole word and its first square, with the letters that are on the board.",
    Reason.NO_TILE: "A play places at least one tile. With no play, reply `move <id> pass`.",
    Reason.ONE_LETTER: "The first play needs two tiles or more.",
    Reason.MISSES_CENTRE: f"On an empty board, a play must cover {{column}}{{row}}. {_DIRECTIONS}",
    Reason.NOT_TOUCHING: f"After the first play, each must touch a tile on the board. {_DIRECTIONS}",
    Reason.NOT_ON_RACK: "Use each tile of the request's rack once. Only a blank is written in lower case.",
    Reason.NOT_A_WORD: "The word and each cross word must be in the file that the `words` line names.",
    Reason.BAG_TOO_LOW: "Exchange only while the bag, the request's eighth field, holds seven tiles or more.",
}


def handshake(words_path: str, rules: HouseRules = USUAL) -> str:
    values = tile_values(rules)
    lines = [f"tile {tile} {count} {values[tile]}" for tile, count in tile_counts(rules).items()]
    lines.append(f"board {'/'.join(rules.board)}")
    if rules.bonus != USUAL.bonus:
        lines.append(f"bonus {rules.bonus}")
    return f"hello 1 crossword\nwords {words_path}\n" + rules.tiles.written("\n".join(lines)) + "\n"


def _advice(reason: Reason, board: Board) -> str:
    middle = board.grid.side // 2
    return _ADVICE[reason].format(row=middle + 1, column=COLUMNS[middle])


def _notice(turn: Turn, total_before: int) -> str:
    seat, _, move = turn
    if isinstance(move, Play):
        return f"played {seat} {move.square} {move.word} {move.score} {total_before + move.score}\n"
    return f"exchanged {seat} {len(move.tiles)}\n" if isinstance(move, Exchange) else f"passed {seat}\n"


class CrosswordReferee(Referee[Move]):
    verb = MOVE.verb
    state: GameState

    def __init__(self, state: GameState, record: GameRecord, listeners: Listeners) -> None:
        self.state, self._record, self._listeners = state, record, listeners
        record.turns, record.rules = state.turns, state.rules
        # A letter from another script can look like one of A to Z, so a fault then shows its bytes.
        self._encoding = "ascii" if state.rules.tiles.letters.isascii() else "utf-8"
        for seat, seed in enumerate(listeners.seeds):
            listeners.tell(seat, f"game {seat} {state.rules.bonus} {seed}\n")

    def moment(self) -> Moment:
        return (len(self.state.turns) + 1,)

    def request_texts(self, seats: Sequence[int]) -> list[str]:
        return [f" {self.state.observation(self.state.seat)}\n"] * len(seats)

    def make(self, moves: list[Move]) -> None:
        state, written = self.state, self.state.rules.tiles.written
        before = state.totals[state.seat]
        self._listeners.announce(written(_notice(state.make(moves[0]), before)))
        if state.over:
            self._record.left = state.racks
            ends = enumerate(zip(state.racks, state.totals, strict=True))
            finals = [f"final {seat} {rack or '-'} {total}\n" for seat, (rack, total) in ends]
            self._listeners.announce(written("".join(finals)))

    def judge(self, seat: int, fields: list[bytes]) -> tuple[Move, Illegal | None]:
        if fields and fields[0].lower() == b"pass":
            return PASS, None
        try:
            return self.state.judge(b" ".join(fields[:2]).decode(self._encoding, "backslashreplace")), None
        except IllegalMove as illegal:
            return PASS, Illegal(f"{illegal}; it counts as a pass", _advice(illegal.reason, self.state.board))

    def judge_quickly(self, answers: list[object]) -> list[Move] | None:
        (answer,) = answers
        if not isinstance(answer, bytes):
            return None
        move, illegal = self.judge(self.state.seat, answer.split())
        return None if illegal else [move]
