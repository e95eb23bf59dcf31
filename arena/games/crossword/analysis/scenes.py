"""What the page draws, as JSON, with tiles as people write them."""

from collections import Counter
from typing import Any

from arena.games.crossword.analysis.line import Line
from arena.games.crossword.analysis.tree import Game
from arena.games.crossword.board import Board
from arena.games.crossword.engine.decency import is_decent, said
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.history import Moment
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import IllegalMove, Move, Play
from arena.games.crossword.report.part import CrosswordReport
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import BLANK
from arena.games.words.lexicon import Lexicon

Json = dict[str, Any]
_VOWELS = "AEIOUÀÁÂÄÅĄÆÈÉÊËĘÌÍÎÏÒÓÔÖØÙÚÛÜ"


def move_json(board: Board, move: Move, *, offered: bool = False) -> Json:
    """A move that the engine offers is starred out if it is offensive, and has no `text` to be played by."""
    written, side = board.rules.tiles.written, board.grid.side
    hidden = offered and not is_decent(board, move)
    text = written(str(move))
    fields = {"label": written(said(move)) if hidden else text, "text": None if hidden else text}
    if not isinstance(move, Play):
        return fields | {"score": 0, "tiles": []}
    first, step = move.row * side + move.column, 1 if move.across else side
    return fields | {
        "score": move.score,
        "tiles": [
            (row * side + column, "*" if hidden else written(one)) for row, column, one in move.squares()
        ],
        "squares": list(range(first, first + step * len(move.word), step)),
        "across": move.across,
    }


def phony(board: Board, move: Move | None, lexicon: Lexicon) -> str | None:
    """Names the words that are not on the list."""
    try:
        judge(board, str(move or "pass"), words=lexicon.words)
    except IllegalMove as illegal:
        return str(illegal)
    return None


def position_json(position: Position) -> Json:
    tiles, counts = position.rules.tiles, Counter(position.unseen)
    vowels = sum(counts[letter] for letter in _VOWELS)
    return {
        "board": [tiles.written(square) for square in str(position.board) if square != "/"],
        "rack": list(map(tiles.written, position.rack)),
        "missing": position.missing,
        "bag": position.bag,
        "unseen": [(tiles.written(tile), counts[tile]) for tile in tiles.letters + BLANK],
        "vowels": vowels,
        "consonants": len(position.unseen) - vowels - counts[BLANK],
    }


def scene(game: Game, lexicon: Lexicon) -> Json:
    line = Line(game, lexicon.rules, game.end)
    turn, main = line.numbers.index(game.at), game.path(game.last_after(line.numbers[0]))
    position, is_over = line.position(turn), line.is_over and game.at == game.end
    turns = [_turn_json(line, number, moment, lexicon) for number, moment in enumerate(line.history.moments)]
    return position_json(position) | {
        "at": game.at,
        "end": game.end,
        "turn": turn,
        "turns": turns,
        "players": game.players,
        "totals": line.final_totals if is_over else line.totals[turn],
        "over": is_over,
        "left": line.left and list(map(lexicon.rules.tiles.written, line.left)),
        "note": game.nodes[game.at].note,
        "fork": None if game.end in main else [each for each in line.numbers if each in main][-1],
        "practice": game.practice and game.practice.level,
        "wordlist": lexicon.name,
        "rules": CrosswordReport().rules_in_play(lexicon),
        "cgp": write_cgp(position, None if lexicon.name == "standard" else lexicon.name),
    }


def _turn_json(line: Line, turn: int, moment: Moment, lexicon: Lexicon) -> Json:
    game, board, written = line.game, moment.position.board, line.rules.tiles.written
    before, after, move = line.nodes[turn], line.nodes[turn + 1], moment.withdrawn or moment.move
    is_secret = game.practice is not None and moment.seat != game.practice.seat
    if move is None or (is_secret and not isinstance(move, Play) and move.tiles):
        text = f"exchange {len(move.tiles) if move else moment.exchanged}"
        shown = {"label": text, "text": text, "score": 0, "tiles": []}
    else:
        shown = move_json(board, move)
    others = [each for each in before.children if each != line.numbers[turn + 1]]
    return shown | {
        "from": line.numbers[turn],
        "rack": "" if is_secret else written(moment.position.rack),
        "gain": line.totals[turn + 1][moment.seat] - line.totals[turn][moment.seat],
        "total": line.totals[turn + 1][moment.seat],
        "withdrawn": bool(moment.withdrawn),
        "phony": phony(board, move, lexicon),
        "extras": [f"{points:+} {kind}" for _, kind, points in after.extras],
        "noted": bool(before.note),
        "others": [(each, written(_spelled(board, game.nodes[each].move))) for each in others],
    }


def _spelled(board: Board, text: str) -> str:
    return text if text.startswith("exchange") else str(judge(board, text))
