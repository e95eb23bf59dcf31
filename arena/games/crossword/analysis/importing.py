"""Makes a tree of a game that was recorded elsewhere."""

import re
from itertools import pairwise
from pathlib import Path

from arena.games.crossword.analysis.line import stored
from arena.games.crossword.analysis.tree import ROOT, Game, Node
from arena.games.crossword.engine.formats.gcg import LARGEST_FILE
from arena.games.crossword.engine.formats.gcg_lines import Event, Kind, gcg_lines
from arena.games.crossword.engine.history import History
from arena.games.crossword.moves import Play
from arena.reading.files import decode, read_limited


def add_history(game: Game, history: History) -> None:
    """Whoever moved first has the first seat."""
    first = history.moments[0].seat if history.moments else 0
    game.players = [history.players[first], history.players[1 - first]]
    for moment in history.moments:
        game.nodes[game.at].rack = moment.position.rack
        node = game.add(stored(moment.withdrawn or moment.move or moment.exchanged))
        node.withdrawn = bool(moment.withdrawn)
    if all(history.left):
        game.nodes[game.at].left = [history.left[first], history.left[1 - first]]
    if history.upcoming:
        game.nodes[game.at].rack = history.upcoming.rack
    else:
        game.go(ROOT)


def add_remarks(game: Game, history: History, path: Path) -> None:
    """What a GCG file has beyond its turns: whole names, notes, agreed scores, bonuses and penalties."""
    text = decode(read_limited(path, LARGEST_FILE), path).text
    lines, read = re.split(r"\r*\n|\r", text), list(gcg_lines(text, path.name))
    nodes = [game.nodes[number] for number in game.path(game.end)]
    nicknames, turn = list(game.players), 0
    for line, following in pairwise([*read, None]):
        if isinstance(line, Event):
            turn = _add_event(line, nodes, turn, history, nicknames)
        elif line and line.name == "note":
            prose = lines[line.line : following.line - 1 if following else None]
            node = nodes[max(0, turn - 1)]
            node.note = "\n".join([node.note, line.value, *prose]).strip()
        elif line and line.name in ("player1", "player2"):
            nickname, _, name = " ".join(line.value.split()).partition(" ")
            if name and nickname in nicknames:
                game.players[nicknames.index(nickname)] = name


def _add_event(event: Event, nodes: list[Node], turn: int, history: History, nicknames: list[str]) -> int:
    """Gives the number of turns that have then been played."""
    if event.kind in (Kind.PLAY, Kind.EXCHANGE) and turn < len(history.moments):
        moment = history.moments[turn]
        if isinstance(moment.move, Play) and moment.move.score != event.points:
            nodes[turn + 1].score = event.points
        return turn + 1
    if event.kind is Kind.ADJUSTMENT and turn and event.points:
        names = [name for name in (event.nickname, "_".join(event.nickname.split())) if name in nicknames]
        seat = nicknames.index(names[0]) if names else (turn - 1) % 2
        nodes[turn].extras.append((seat, event.detail.strip("()").lower(), event.points))
    return turn
