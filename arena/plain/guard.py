"""Holds an author's state to its promises, call by call, before a bot is told anything."""

from collections.abc import Callable, Mapping
from copy import copy
from numbers import Integral, Real
from random import Random
from reprlib import repr as brief
from typing import Any, NoReturn, Self

from arena.errors import GameFault
from arena.model.state import State
from arena.plain.declaration import is_one_word
from arena.plain.own_code import own_code, place_of

MAX_TURNS = 10_000
MAX_LINE = 65_536  # characters of an observation, a picture, or all the legal moves
MAX_MOVE = 200
MAX_SCORE = 500_000


class Guarded(State):
    def __init__(self, rules: Any, players: int, settings: Mapping[str, Any], dice: Random) -> None:
        self.rules = rules
        self._players = players
        self._dice, self._unrolled = dice, dice.getstate()
        self._turns = 0
        with own_code(rules.__module__, place_of(rules, "__init__")):
            self.inner: State = rules(players, dict(settings), dice)

    @property
    def used_luck(self) -> bool:
        return self._dice.getstate() != self._unrolled

    @property
    def has_pictures(self) -> bool:
        return self.rules.picture is not State.picture

    def to_move(self) -> list[int]:
        seats = self._call("to_move", read=_listed)
        if not isinstance(seats, list) or not all(isinstance(seat, Integral) for seat in seats):
            self.fail("to_move", f"must give a list of seats, not {brief(seats)}")
        if len(set(seats) & set(range(self._players))) != len(seats):
            self.fail(
                "to_move", f"gave {brief(seats)}, but the seats are 0 to {self._players - 1}, each once"
            )
        if seats and self._turns == MAX_TURNS:
            self.fail("to_move", f"still gives seats after the limit of {MAX_TURNS:,} turns for one game")
        return list(map(int, seats))

    def observation(self, seat: int) -> str:
        line = self._text("observation", self._call("observation", seat))
        if not line.isprintable():
            self.fail(
                "observation", f"must be one line with no line break or control code, not {brief(line)}"
            )
        return line

    def picture(self, seat: int) -> str:
        return (
            self._text("picture", self._call("picture", seat))
            if self.has_pictures
            else self.observation(seat)
        )

    def legal_moves(self, seat: int) -> list[str]:
        moves = self._call("legal_moves", seat, read=_listed)
        if not (isinstance(moves, list) and moves):
            self.fail(
                "legal_moves", f"must give a list of one move or more, in a fixed order, not {brief(moves)}"
            )
        for move in moves:
            if not (isinstance(move, str) and is_one_word(move) and len(move) <= MAX_MOVE):
                wanted = f"a string of one word, within the limit of {MAX_MOVE} characters"
                self.fail("legal_moves", f"gave {brief(move)}, but a move is {wanted}")
        self._text("legal_moves", " ".join(moves))
        return moves

    def apply(self, moves: Mapping[int, str]) -> None:
        self._turns += 1
        self._call("apply", dict(moves))

    def scores(self) -> list[int]:
        scores = self._call("scores", read=_listed)
        if not isinstance(scores, list) or len(scores) != self._players:
            self.fail(
                "scores", f"must give a list of {self._players}, one for each seat, not {brief(scores)}"
            )
        for score in scores:
            if not (isinstance(score, Real) and abs(float(score)) <= MAX_SCORE and float(score).is_integer()):
                wanted = f"a whole number within the limit of ±{MAX_SCORE:,}"
                self.fail("scores", f"gave {brief(score)}, but a score is {wanted}")
        return list(map(int, scores))

    def clone(self) -> Self:
        twin = copy(self)
        twin.inner = self._call("clone")
        return twin

    def fail(self, method: str, problem: str) -> NoReturn:
        raise GameFault(place_of(self.rules, method), f"{method} {problem}")

    def _call(self, method: str, *arguments: Any, read: Callable[[Any], Any] = lambda given: given) -> Any:
        with own_code(self.rules.__module__, place_of(self.rules, method)):
            return read(getattr(self.rules, method)(self.inner, *arguments))

    def _text(self, method: str, text: object) -> str:
        if not isinstance(text, str):
            self.fail(method, f"must give a string, not {brief(text)}")
        if len(text) > MAX_LINE:
            self.fail(method, f"gave {len(text):,} characters, over the limit of {MAX_LINE:,} for a line")
        return text


def _listed(given: Any) -> Any:
    """A set's order changes from one process to the next, and a string or a dict is no list of items."""
    ordered = hasattr(given, "__iter__") and not isinstance(given, str | set | frozenset | dict)
    return list(given) if ordered else given
