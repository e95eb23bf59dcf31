"""One game, turn by turn. Each line is drawn on its own, so a game can be shown as it is played."""

from collections.abc import Iterator

from wcwidth import wcswidth

from arena.errors import ArenaError
from arena.games.crossword.moves import Exchange, Play
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS, SCORELESS_TURNS, adjustments
from arena.games.crossword.search import best_play
from arena.games.crossword.tiles import RACK_SIZE
from arena.games.crossword.views.board import board_text
from arena.games.words.lexicon import Lexicon
from arena.text import isolated, plural, printable


class CrosswordCommentary:
    def __init__(self, record: GameRecord, lexicon: Lexicon, viewer: int | None = None) -> None:
        self._record = record
        self._lexicon = lexicon
        self._viewer = viewer
        self._names = [isolated(printable(name)) for name in record.seats]
        self._told = 0
        self._written = lexicon.rules.tiles.written
        # Room for the set's longest tile, beside the usual rack and the longest word.
        extra = max(len(self._written(tile)) for tile in lexicon.rules.tiles.letters) - 1
        self._widths = RACK_SIZE + extra, len(lexicon.rules.board) + 4 + extra

    def opening(self, title: str) -> str:
        best = "a higher score" if self._viewer is None else ""
        heading = self._row("#", "bot", "rack", "move", "score", "total", best)
        return f"{printable(title)}: {self._names[0]} against {self._names[1]}\n\n{heading}"

    def news(self) -> Iterator[str]:
        while self._told < len(self._record.turns):
            self._told += 1
            yield from self.turn(self._told)

    def turn(self, number: int) -> Iterator[str]:
        """`number` counts from 1."""
        record = self._record
        seat, rack, move = record.turns[number - 1]
        name, sees = self._names[seat], self._viewer in (None, seat)
        said = str(move) if sees or not isinstance(move, Exchange) else f"exchange {len(move.tiles)}"
        # A player is not shown what it missed: the play may still be open at its next turn.
        best = best_play(self._lexicon, record.board(number - 1), rack) if self._viewer is None else None
        missed = f"{best} (+{best.score - move.score})" if best and best.score > move.score else ""
        total = record.totals_after(number)[seat]
        yield self._row(str(number), name, rack if sees else "", said, str(move.score), str(total), missed)
        if sees:  # to the rival, a fault is a pass like any other
            for fault in record.faults:
                if fault.moment == (number,):
                    yield f"    ! {name}, {fault.kind}: {printable(fault.detail)}"
            if (seat, (number,)) in record.sat_out:
                yield f"    ! {name} sits out the rest of the game"

    def board(self, turns: int) -> str:
        last = self._record.turns[turns - 1].move
        return "\n" + board_text(self._record.board(turns), last if isinstance(last, Play) else None)

    def result(self) -> str:
        names, totals = self._names, self._record.totals
        left, changes = (
            list(map(self._written, self._record.left)),
            adjustments(self._record.left, self._record.rules),
        )
        if all(left):
            losses = (f"{names[seat]} loses {-changes[seat]} for {left[seat]}" for seat in range(PLAYERS))
            ending = f"After {SCORELESS_TURNS} turns with no tile placed, {' and '.join(losses)}."
        else:
            out = left.index("")
            ending = f"{names[out]} is out, and gains {changes[out]} for {left[1 - out]}."
        ranked = sorted(range(PLAYERS), key=lambda seat: -totals[seat])
        listed = ", ".join(f"{names[seat]} {totals[seat]}" for seat in ranked)
        verdict = "The win is shared." if totals[0] == totals[1] else f"{names[ranked[0]]} wins."
        return f"{self.board(len(self._record.turns))}\n\n{ending}\nTotals: {listed}\n{verdict}"

    def _row(self, number: str, name: str, rack: str, move: str, score: str, total: str, best: str) -> str:
        name += " " * (max(map(wcswidth, ("bot", *self._names))) - wcswidth(name))
        rack, move = map(str.ljust, map(self._written, (rack, move)), self._widths)
        return f"{number:>3}  {name}  {rack}  {move}  {score:>5}  {total:>5}  {self._written(best)}".rstrip()


def replay(record: GameRecord, lexicon: Lexicon, title: str, turn: int | None = None) -> Iterator[str]:
    """The whole game, or up to one turn and the board after it."""
    if turn and turn > len(record.turns):
        raise ArenaError(f"--turn {turn}: game {record.game} has {plural(len(record.turns), 'turn')}")
    commentary = CrosswordCommentary(record, lexicon)
    yield commentary.opening(title)
    for number in range(1, (turn or len(record.turns)) + 1):
        yield from commentary.turn(number)
    yield commentary.board(turn) if turn else commentary.result()
