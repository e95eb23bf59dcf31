"""A game as it was entered: a tree of positions, whose first branches are the main line."""

from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any

from arena.errors import ArenaError

ROOT = 0


@dataclass
class Node:
    """A position, and the turn that led to it."""

    parent: int | None = None
    move: str = ""  # with `.` for the tiles played through. `exchange 3` tells only how many.
    withdrawn: bool = False
    score: int | None = None  # where the players agreed on another than the rules give
    extras: list[tuple[int, str, int]] = field(default_factory=list)  # seat, `challenge` or `time`, points
    rack: str = ""  # of the player who is now on turn, as far as it was given
    note: str = ""  # on the turn that is now to be played
    left: list[str] = field(default_factory=list)  # both racks, if the game ends here and a record has them
    children: list[int] = field(default_factory=list)


@dataclass
class Practice:
    level: str
    seed: int
    seat: int  # the person's


@dataclass
class Game:
    words: dict[str, Any]  # as `Shelf.keep_words` names them
    players: list[str] = field(default_factory=lambda: ["Player 1", "Player 2"])
    start: str = ""  # in CGP, unless it is the empty board
    nodes: dict[int, Node] = field(default_factory=lambda: {ROOT: Node()})
    at: int = ROOT  # the position on show
    end: int = ROOT  # the last of the line on show
    practice: Practice | None = None
    made: int = 0  # no number is used twice, so a stale page cannot change the wrong turn

    def path(self, number: int) -> list[int]:
        path = [number]
        while (parent := self.nodes[path[-1]].parent) is not None:
            path.append(parent)
        return path[::-1]

    def last_after(self, number: int) -> int:
        while children := self.nodes[number].children:
            number = children[0]
        return number

    def below(self, number: int) -> list[int]:
        """With itself."""
        found = [number]
        for each in found:
            found += self.nodes[each].children
        return found

    def go(self, at: int, end: int | None = None) -> None:
        """Stays on the line that leads to `end`, if it can."""
        if at not in self.nodes:
            raise ArenaError("That turn has been removed. Reload the page.")
        stays = end is not None and end in self.nodes and at in self.path(end)
        self.at, self.end = at, self.last_after(end if stays and end is not None else at)

    def add(self, move: str) -> Node:
        """Goes on from the position on show. Where there is a turn already, this one is a variation."""
        self.made += 1
        self.nodes[self.made] = Node(self.at, move)
        self.nodes[self.at].children.append(self.made)
        self.go(self.made)
        return self.nodes[self.made]

    def remove(self, number: int) -> None:
        parent = self.nodes[number].parent
        assert parent is not None
        self.nodes[parent].children.remove(number)
        for each in self.below(number):
            del self.nodes[each]
        self.go(parent)

    def promote(self) -> None:
        """Makes the line on show the main one."""
        path = self.path(self.end)
        for parent, child in pairwise(path):
            self.nodes[parent].children.sort(key=child.__ne__)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Game":
        nodes = {int(number): Node(**node) for number, node in stored["nodes"].items()}
        practice = stored["practice"] and Practice(**stored["practice"])
        fields: dict[str, Any] = stored | {"nodes": nodes, "practice": practice}
        return cls(**fields)
