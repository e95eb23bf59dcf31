"""The changes that a person makes to a game, at the position on show."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from arena.errors import ArenaError
from arena.games.crossword.analysis.line import Line, read_move, stored
from arena.games.crossword.analysis.tree import Game, Node
from arena.games.crossword.analysis.typed import notation
from arena.games.crossword.engine.formats.gcg import MOST_TURNS
from arena.games.crossword.engine.formats.racks import read_rack
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move, Play
from arena.games.crossword.tiles import BLANK
from arena.games.words.house_rules import HouseRules
from arena.text import printable

LONGEST_NAME = 60
CHALLENGE_POINTS = 5


def typed_move(position: Position, typed: str) -> Move | int:
    # Lower case means blanks only if the rack may have one, and a whole word of it only if the rack has two.
    word = typed.split()[-1] if typed.strip() else ""
    is_whole = word.islower() and not set(word) & set(".(") and position.rack.count(BLANK) < 2
    is_plain = "=" not in typed and (is_whole or not (position.missing or BLANK in position.rack))
    return read_move(position, notation(position.board, typed.upper() if is_plain else typed))


def apply(game: Game, rules: HouseRules, name: str, value: Any) -> None:
    """Refuses a change after which any later turn could not have been played. The game is then spoilt."""
    changed = game.at
    _EDITS[name](game, rules, value)
    for number in game.below(changed if changed in game.nodes else game.at):
        if not game.nodes[number].children:
            Line(game, rules, number)


def _play(game: Game, rules: HouseRules, typed: str) -> None:
    line, node = Line(game, rules, game.at), game.nodes[game.at]
    if line.is_over and not node.children:
        raise ArenaError("The game is over.")
    if len(line.moments) == MOST_TURNS:
        raise ArenaError(f"A game has at most {MOST_TURNS} turns.")
    move = stored(typed_move(line.position(len(line.moments)), typed))
    if same := [child for child in node.children if game.nodes[child].move == move]:
        game.go(same[0], game.end)
        return
    added = game.add(move)
    # The rival holds the same tiles as in the game, if this move leaves them free.
    rack, added.rack = added.rack, game.nodes[node.children[0]].rack
    with suppress(ArenaError):
        Line(game, rules, game.at)
        return
    added.rack = rack


def _correct(game: Game, rules: HouseRules, typed: str) -> None:
    line, number = Line(game, rules, game.at), _next(game)
    node = game.nodes[number]
    node.move, node.score = stored(typed_move(line.position(len(line.moments)), typed)), None
    game.go(number, game.end)
    for each in game.below(number):
        game.nodes[each].left = []


def _rack(game: Game, rules: HouseRules, typed: str) -> None:
    game.nodes[game.at].rack = read_rack(typed, "The rack", rules)


def _name(seat: int) -> Callable[[Game, HouseRules, str], None]:
    def rename(game: Game, _: HouseRules, name: str) -> None:
        game.players[seat] = printable(" ".join(name.split())[:LONGEST_NAME]) or f"Player {seat + 1}"

    return rename


def _challenged(game: Game, rules: HouseRules) -> tuple[int, Node]:
    moments = Line(game, rules, game.at).moments
    if not moments or not isinstance(moments[-1].withdrawn or moments[-1].move, Play):
        raise ArenaError("Only a play can be challenged, and the last turn was none.")
    return moments[-1].seat, game.nodes[game.at]


def _withdraw(game: Game, rules: HouseRules, _: str) -> None:
    node = _challenged(game, rules)[1]
    node.withdrawn = not node.withdrawn
    node.extras = [extra for extra in node.extras if extra[1] != "challenge"]


def _reward(game: Game, rules: HouseRules, _: str) -> None:
    seat, node = _challenged(game, rules)
    if node.withdrawn:
        raise ArenaError("That play was challenged off.")
    earlier = [points for whose, kind, points in node.extras if (whose, kind) == (seat, "challenge")]
    others = [extra for extra in node.extras if tuple(extra[:2]) != (seat, "challenge")]
    node.extras = [(seat, "challenge", sum(earlier) + CHALLENGE_POINTS), *others]


def _next(game: Game) -> int:
    path = game.path(game.end)
    if game.at == game.end:
        raise ArenaError("No turn has been played from here.")
    return path[path.index(game.at) + 1]


_EDITS: dict[str, Callable[[Game, HouseRules, str], None]] = {
    "play": _play,
    "correct": _correct,
    "rack": _rack,
    "name0": _name(0),
    "name1": _name(1),
    "withdraw": _withdraw,
    "reward": _reward,
    "remove": lambda game, *_: game.remove(_next(game)),
    "promote": lambda game, *_: game.promote(),
}
NAMES = _EDITS.keys()
