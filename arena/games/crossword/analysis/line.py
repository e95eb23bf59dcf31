"""Replays one line of a game's tree by the rules. A word that is not on the list may stand."""

import re
from dataclasses import replace
from functools import cached_property

from arena.errors import ArenaError
from arena.games.crossword.analysis.tree import Game, Node
from arena.games.crossword.board import Board
from arena.games.crossword.engine.deduction import completed
from arena.games.crossword.engine.formats.cgp import read_cgp
from arena.games.crossword.engine.history import History, Moment
from arena.games.crossword.engine.position import LastMove, Position, excess
from arena.games.crossword.moves import PASS, Exchange, IllegalMove, Move, Play
from arena.games.crossword.rules import SCORELESS_TURNS, adjustments, judge
from arena.games.crossword.tiles import RACK_SIZE, as_rack, without
from arena.games.words.house_rules import HouseRules
from arena.text import plural


def read_move(position: Position, text: str) -> Move | int:
    """Checked against as much of the rack as is known. A number is an exchange of so many unknown tiles."""
    rack, rules = position.rack, position.rules
    if count := re.fullmatch(r"\s*exchange\s+([1-7])\s*", text, re.IGNORECASE):
        judge(position.board, f"exchange {rules.tiles.letters[0]}", bag=position.bag)
        return int(count[1])
    move = judge(position.board, text, None if position.missing else rack, bag=position.bag)
    more = without(move.tiles, rack)
    if len(more) > position.missing:
        known = f"{rack} and " * bool(rack)
        problem = f"{move} needs {more}, and the player has only {known}{plural(position.missing, 'tile')}"
        raise ArenaError(rules.tiles.written(problem + " more" * bool(rack)))
    if too_many := excess(position.played + rack + more, rules):
        raise ArenaError(rules.tiles.written(f"with {move}, the board and the rack have {too_many}"))
    return move


def stored(move: Move | int) -> str:
    if isinstance(move, int):
        return f"exchange {move}"
    return f"{move.square} {move.placed}" if isinstance(move, Play) else str(move)


class Line:
    """Turn `n`, from 0, is played from `numbers[n]` by seat `n % 2`."""

    def __init__(self, game: Game, rules: HouseRules, end: int) -> None:
        self.game, self.rules, self.numbers = game, rules, game.path(end)
        self.nodes = [game.nodes[number] for number in self.numbers]
        start = read_cgp(game.start, "the position", rules) if game.start else Position(Board(rules=rules))
        self._board, self._scoreless, self._last = start.board, start.scoreless, start.last
        self._kept = [start.rack, start.unseen if start.is_endgame else start.rival]
        self._shown = ["", start.rival]  # the tiles that the other player knows of
        self._held = [len(start.rack) + start.missing, start.rival_size]
        self.totals = [list(start.totals)]  # by seat, at each position
        self.moments: list[Moment] = []
        for turn, node in enumerate(self.nodes):
            try:
                self._upcoming = self._position(turn % 2, node)
                if turn + 1 < len(self.nodes):
                    self._make(turn % 2, self._upcoming, self.nodes[turn + 1])
            except (IllegalMove, ArenaError) as error:
                raise ArenaError(f"Turn {turn + 1}: {error}.") from None

    @property
    def is_over(self) -> bool:
        return not all(self._held) or self._scoreless >= SCORELESS_TURNS

    @cached_property
    def left(self) -> list[str] | None:
        """The racks at the end of the game, if it is over and they are known."""
        if not all(self._held):
            return [Position(self._board).unseen if held else "" for held in self._held]
        racks = list(self._kept)
        racks[len(self.moments) % 2] = self._upcoming.rack
        racks = self.nodes[-1].left or racks
        return racks if self.is_over and list(map(len, racks)) == self._held else None

    @property
    def final_totals(self) -> list[int]:
        changes = adjustments(self.left, self.rules) if self.left else [0, 0]
        return [total + change for total, change in zip(self.totals[-1], changes, strict=True)]

    @cached_property
    def history(self) -> History:
        """With the racks as whole as the other turns make them."""
        upcoming = None if self.is_over else self._upcoming
        history = History(self.game.players, self.final_totals, self.moments, upcoming)
        positions = [*(moment.position for moment in self.moments), upcoming]
        return completed(history) if any(each and each.missing for each in positions) else history

    def position(self, turn: int) -> Position:
        if turn < len(self.moments):
            return self.history.moments[turn].position
        return self.history.upcoming or self._upcoming

    def _position(self, seat: int, node: Node) -> Position:
        rack, held, totals = node.rack or self._kept[seat], self._held[seat], self.totals[-1]
        position = Position(
            self._board,
            rack,
            (totals[seat], totals[1 - seat]),
            self._scoreless % SCORELESS_TURNS,  # under other rules a file's game may have gone on
            self._shown[1 - seat],
            held,
            self._last,
        )
        if not node.rack and without(rack, Position(self._board).unseen):
            position = replace(position, rack="")  # an earlier rack was noted wrongly
        if len(position.rack) > held:
            raise ArenaError(f"that player has only {plural(held, 'tile')} left")
        if too_many := excess(position.played + position.rack, self.rules):
            raise ArenaError(self.rules.tiles.written(f"the board and the rack {rack} have {too_many}"))
        return replace(position, rival="") if without(position.rival, position.unseen) else position

    def _make(self, seat: int, position: Position, node: Node) -> None:
        if not all(self._held):
            raise ArenaError("the game is over")
        read = read_move(position, node.move)
        made = PASS if isinstance(read, int) else read
        rack = as_rack(position.rack + without(made.tiles, position.rack))
        position = replace(position, rack=rack)
        if without(position.rival, position.unseen):
            position = replace(position, rival="")
        totals = list(self.totals[-1])
        self._scoreless += 1
        if isinstance(read, int):
            self.moments.append(Moment(seat, position, None, exchanged=read))
            self._kept[seat] = self._shown[seat] = ""
            self._last = LastMove(position.board, None, read)
        elif node.withdrawn and isinstance(made, Play):
            self.moments.append(Moment(seat, position, PASS, made))
            self._kept[seat], self._shown[seat] = rack, as_rack(made.tiles)
            self._last = LastMove.seen(position.board, PASS)
        else:
            self.moments.append(Moment(seat, position, made))
            self._kept[seat] = without(rack, made.tiles)
            self._shown[seat] = "" if isinstance(made, Exchange) else without(self._shown[seat], made.tiles)
            self._last = LastMove.seen(position.board, made)
            if isinstance(made, Play):
                self._board, self._scoreless = position.after(made, "").board, 0
                self._held[seat] = min(RACK_SIZE, self._held[seat] - len(made.tiles) + position.bag)
                totals[seat] += made.score if node.score is None else node.score
        for whose, _, points in node.extras:
            totals[whose] += points
        self.totals.append(totals)
