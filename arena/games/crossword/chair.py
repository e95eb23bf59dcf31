"""A person's seat at the board: what a bot's request holds, and the kibitzer's advice on it."""

from collections.abc import Callable
from typing import Any

from arena.errors import ArenaError
from arena.games.crossword.analysis.pages import CHAIR_ASSETS
from arena.games.crossword.analysis.typed import notation
from arena.games.crossword.moves import IllegalMove, Move, Play
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.state import GameState
from arena.games.crossword.tiles import BLANK
from arena.games.crossword.views.board import board_text
from arena.games.words.unseen import unseen_counts, unseen_text
from arena.model.chair import Chair
from arena.text import plural

_HINTS, _CONSIDERED = 3, 20


class CrosswordChair(Chair):
    state: GameState
    assets = CHAIR_ASSETS

    def __init__(self, state: GameState, seat: int) -> None:
        super().__init__(state, seat)
        self._tiles = state.lexicon.rules.tiles
        self._players = ["Human" if each == seat else "Rival" for each in range(len(state.totals))]

    @property
    def _rack(self) -> str:
        return self.state.racks[self.seat]

    @property
    def _totals(self) -> tuple[int, int]:
        return self.state.totals[self.seat], self.state.totals[1 - self.seat]

    def picture(self) -> str:
        state, (own, rival) = self.state, self._totals
        notes = [f"You have {own} and your rival {rival}. The bag holds {plural(len(state.bag), 'tile')}."]
        if state.scoreless == SCORELESS_TURNS - 1:
            notes.append("Unless you place a tile, the game ends.")
        if self._tiles.written(self._rack) != self._rack:
            notes.append("Type a tile of several letters with its brackets.")
        if BLANK in self._rack:
            notes.append("Type capitals, and a blank as its letter in lower case.")
        return "\n".join([board_text(state.board), "", *notes])

    def prompt(self) -> str:
        across, down = self.state.board.grid.openings
        rack = self._tiles.written(self._rack)
        return f"You hold {rack}. {across} ACROSS, {down} DOWN, exchange ABC or pass: "

    def read(self, typed: str) -> str:
        return self._tiles.written(str(self._judged(typed)))

    def preview(self, typed: str) -> dict[str, Any]:
        from arena.games.crossword.analysis.scenes import move_json

        return move_json(self.state.board, self._judged(typed))

    def _judged(self, typed: str) -> Move:
        try:
            # Without a blank, lower case can mean nothing else.
            typed = typed if BLANK in self._rack else typed.upper()
            return self.state.judge(notation(self.state.board, typed))
        except IllegalMove as illegal:
            raise ValueError(f"{illegal}.") from None

    def hint(self) -> str:
        from arena.games.crossword.engine.decency import is_decent
        from arena.games.crossword.engine.position import Position
        from arena.games.crossword.engine.prepare import load_kibitzer

        state = self.state
        position = Position(state.board.copy(), self._rack, self._totals, state.scoreless)
        choices = load_kibitzer(state.lexicon).moves(position, _CONSIDERED).choices
        polite = [choice for choice in choices if is_decent(state.board, choice.move)]
        lines = (f"{c.move} for {c.move.score}, keeping {c.leave or 'nothing'}" for c in polite[:_HINTS])
        return self._tiles.written(f"The kibitzer likes {'; '.join(lines)}.")

    def unseen(self) -> str:
        state = self.state
        placed = (tile for tile in state.board.squares if tile not in "./")
        seen = [*self._rack, *(BLANK if tile.islower() else tile for tile in placed)]
        return unseen_text(unseen_counts(self._tiles, seen, self._tiles.blanks))

    def actions(self) -> dict[str, Callable[[dict[str, Any]], Any]]:
        return {"review": self._review}

    def _review(self, fields: dict[str, Any]) -> dict[str, Any]:
        from arena.games.crossword.analysis.advice import verdict_on
        from arena.games.crossword.engine.history import History, moments_of
        from arena.games.crossword.engine.prepare import load_kibitzer

        state = self.state
        if not state.over:
            raise ArenaError("A review would show your rival's tiles, so it waits for the end.")
        history = History(self._players, state.totals, moments_of(state.turns, state.rules))
        return verdict_on(load_kibitzer(state.lexicon), history, int(fields["turn"]), state.lexicon)

    def view(self) -> dict[str, Any]:
        from arena.games.crossword.analysis.exporting import gcg_of_turns
        from arena.games.crossword.analysis.scenes import move_json, position_json
        from arena.games.crossword.engine.position import Position

        state = self.state
        last = state.turns[-1].move if state.turns else None
        return position_json(Position(state.board, self._rack)) | {
            "totals": list(state.totals),
            "turns": len(state.turns),
            "last": move_json(state.board, last) if isinstance(last, Play) else None,
            "gcg": gcg_of_turns(self._players, state.turns, state.racks, state.lexicon)
            if state.over
            else None,
        }
