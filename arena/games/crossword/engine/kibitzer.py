"""Moves by their equity: the score, and the value of the leave."""

import ctypes
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from arena.games.crossword.board import Board
from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import Core, core_for
from arena.games.crossword.engine.core.board import Board as CoreBoard
from arena.games.crossword.engine.core.finder import Finder, Found
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY, STAYING_IN
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.leaves import Leaves
from arena.games.crossword.engine.model import Model, prepared_model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import PASS, Move
from arena.games.crossword.tiles import RACK_SIZE, without
from arena.games.words.house_rules import HouseRules


class Choice(NamedTuple):
    move: Move
    leave: str
    leave_units: int

    @property
    def leave_value(self) -> float:
        return self.leave_units / UNIT

    @property
    def equity(self) -> float:
        return (self.move.score * UNIT + self.leave_units) / UNIT

    def found(self, core: Core) -> Found:
        move, kept = core.move_code(self.move), core.rack_code(self.leave)
        found: Found = core.finder.Found(move, kept, self.move.score, self.leave_units)
        return found


class Listing(NamedTuple):
    plays: int  # how many there are in all
    choices: list[Choice]


class Kibitzer:
    """For one thread at a time."""

    def __init__(self, tables: Tables, leaves: Leaves, model: Model) -> None:
        self.core, self.tables, self.leaves, self.model = leaves.core, tables, leaves, model
        self._board, self._finder = self.core.board.Board(), self.core.finder.Finder()
        self.equip(self._finder, self._board)
        self._make_room(1 << 12)

    @classmethod
    def prepared(cls, words_path: str, rules: HouseRules) -> "Kibitzer":
        """For a bot, which is told the word list's file and must not build anything."""
        core, digest = core_for(rules), hashlib.sha256(Path(words_path).read_bytes()).hexdigest()
        tables = files.tables_in(core, files.mapped(files.tables_path(core, digest)))
        leaves = Leaves.mapped(core, files.model_leaves_path(core, digest))
        return cls(tables, leaves, prepared_model(files.model_path(core, digest)))

    def equip(self, finder: Finder, board: CoreBoard) -> None:
        finder.parts.leaves, board.tables = self.leaves.values, self.tables

    def best(self, position: Position) -> Choice:
        """The pass only if there is no other move."""
        self._search(self.core.generator.find_best, position)
        best = self._finder.best
        if best.move == self.core.board.PASS:
            return self.appraise(position, PASS)
        return choice_of(self.core, best, position.board)

    def moves(self, position: Position, top: int = 0, *, by_score: bool = False) -> Listing:
        """The best first, and all if `top` is 0. By score, only plays."""
        import numpy as np

        finder = self._finder
        finder.count = 0
        self._search(self.core.generator.find_all, position)
        if finder.count >= finder.room:
            self._make_room(2 * finder.count)
            return self.moves(position, top, by_score=by_score)
        self._found[finder.count] = self.appraise(position, PASS).found(self.core)
        found = np.frombuffer(memoryview(self._found), self.core.finder.Found, finder.count + 1)
        is_play = found["move"] < self.core.board.EXCHANGE
        equity = found["score"] * np.int64(UNIT) + found["leave"]
        merit = np.where(is_play, found["score"], -1) if by_score else equity
        # Only those that can be among the top are sorted.
        cut = max(0, len(merit) - top) if top else 0
        wanted = np.flatnonzero(merit >= np.partition(merit, cut)[cut])
        order = wanted[np.lexsort((found["move"][wanted], -equity[wanted], -merit[wanted]))]
        chosen = (order[is_play[order]] if by_score else order)[: top or None].tolist()
        return Listing(
            int(is_play.sum()), [choice_of(self.core, self._found[index], position.board) for index in chosen]
        )

    def appraise(self, position: Position, move: Move) -> Choice:
        leave = without(position.rack, move.tiles)
        if not position.is_endgame:
            return Choice(move, leave, self.leaves.units(leave))
        points = -2 * position.value(leave) - STAYING_IN if leave else 2 * position.value(position.unseen)
        return Choice(move, leave, points * UNIT)

    def _search(self, find: Callable[..., None], position: Position) -> None:
        self.core.load_board(self._board, position.board)
        may_exchange = position.bag >= RACK_SIZE
        rival_points = position.value(position.unseen) if position.is_endgame else BAG_NOT_EMPTY
        find(self._finder, self._board, self.core.rack_code(position.rack), rival_points, may_exchange)

    def _make_room(self, moves: int) -> None:
        self._found: ctypes.Array[Found] = (self.core.finder.Found * moves)()
        self._finder.found, self._finder.room = self._found, moves


def choice_of(core: Core, found: Found, board: Board) -> Choice:
    return Choice(core.move_of(found.move, found.score, board), core.rack_of(found.kept), found.leave)
