"""One line of a game as GCG, with its challenges and notes."""

from arena.errors import ArenaError
from arena.games.crossword.analysis.importing import add_history
from arena.games.crossword.analysis.line import Line
from arena.games.crossword.analysis.tree import Game
from arena.games.crossword.engine.history import History, moments_of
from arena.games.crossword.moves import Play, Turn
from arena.games.crossword.rules import adjustments
from arena.games.crossword.views.gcg import ending_lines, heading_lines, nicknames_of
from arena.games.words.lexicon import Lexicon
from arena.text import printable


def gcg_of(line: Line, lexicon: Lexicon) -> str:
    if line.game.start:
        raise ArenaError("GCG holds a game from its first turn, and this began at a position. Copy its CGP.")
    players, written = line.game.players, line.rules.tiles.written
    nicknames, totals = nicknames_of(players), [0, 0]
    lines = heading_lines(players, " against ".join(players), lexicon)

    def event(seat: int, rack: str, what: str, points: int) -> str:
        totals[seat] += points
        return f">{nicknames[seat]}: {written(rack)} {written(what)} {points:+} {totals[seat]}"

    penalties = []
    for turn, moment in enumerate(line.history.moments):
        seat, rack, node = moment.seat, moment.position.rack, line.nodes[turn + 1]
        if isinstance(move := moment.withdrawn or moment.move, Play):
            score = move.score if node.score is None else node.score
            lines.append(event(seat, rack, f"{move.square} {move.placed}", score))
            lines += [event(seat, rack, "--", -score)] if moment.withdrawn else []
        else:
            lines.append(event(seat, rack, f"-{move.tiles if move else moment.exchanged}", 0))
        lines += _note(line.nodes[turn].note)
        for whose, kind, points in node.extras:
            if kind == "time" and line.left:
                penalties.append((whose, points))
            else:
                lines.append(event(whose, _next_rack(line, turn, whose), f"({kind})", points))
    if line.left:
        totals[:] = map(int.__add__, totals, adjustments(line.left, line.rules))
        lines += ending_lines(line.left, totals, line.moments[-1].seat, nicknames, line.rules)
        lines += [event(seat, line.left[seat], "(time)", points) for seat, points in penalties]
    elif rack := line.position(len(line.moments)).rack:
        lines.append(f"#rack{len(line.moments) % 2 + 1} {written(rack)}")
    return "".join(f"{each}\n" for each in [*lines, *_note(line.nodes[-1].note)])


def gcg_of_turns(players: list[str], turns: list[Turn], left: list[str], lexicon: Lexicon) -> str:
    add_history(game := Game({}), History(players, (), moments_of(turns, lexicon.rules), left=left))
    return gcg_of(Line(game, lexicon.rules, game.end), lexicon)


def _next_rack(line: Line, turn: int, seat: int) -> str:
    later = turn + 1 + ((turn + 1) % 2 != seat)
    return line.position(later).rack if later <= len(line.moments) else ""


def _note(text: str) -> list[str]:
    """On one line, so that no part of it can be read as a turn."""
    return [f"#note {printable(' '.join(text.split()))}"] if text else []
