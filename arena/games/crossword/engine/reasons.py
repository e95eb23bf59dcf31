"""A verdict in a player's words. Each clause states figures that the engine found, and nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from arena.games.crossword.engine.decency import said
from arena.games.crossword.engine.history import Moment
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.engine.pre_endgame import Prospect
from arena.games.crossword.engine.turn_verdicts import Method, Mistake, Verdict, is_bingo
from arena.games.crossword.moves import COLUMNS, Move, Play
from arena.games.crossword.tiles import RACK_SIZE
from arena.games.words.offensive import is_offensive, masked
from arena.text import plural

POINTS = 2.5  # a smaller difference is not worth a clause
SHARE = 0.04
DRAWS_NAMED = 6
_NOT_WORDS = ("the ", "pass ", "exchange ")


def reason(moment: Moment, verdict: Verdict | None) -> str:
    if not verdict:
        if moment.position.missing:
            return "No verdict, since the rack is known only in part."
        return "No verdict, since the file does not say which tiles were exchanged."
    if not verdict.loss:
        if verdict.method is Method.SIMULATION:
            return "No move that was tried is clearly better."
        return "No better move was found."
    lost = [f"{said(moment.withdrawn)} was challenged off."] if moment.withdrawn else []
    sentences = [*lost, _comparison(verdict), *_causes(verdict)]
    # A word that begins with a blank keeps its lower case.
    return " ".join(one[0].upper() + one[1:] if one.startswith(_NOT_WORDS) else one for one in sentences)


def _names(verdict: Verdict) -> tuple[str, str]:
    """Of the played move and the best: their words, if those tell them apart."""
    moves = verdict.played.move, verdict.best.move
    own, top = (
        masked(move.word) if isinstance(move, Play) else f"the {str(move).split()[0]}" for move in moves
    )
    if own.upper() == top.upper():
        own, top = map(said, moves)
    return own, top


def _comparison(verdict: Verdict) -> str:
    own, top, best, played = verdict.own, verdict.top, said(verdict.best.move), _names(verdict)[0]
    if verdict.method is Method.ENDGAME:
        spread, doubt = verdict.moment.position.spread, "" if own.proved and top.proved else " (not proved)"
        return f"{best} {_result(spread + top.value)}, and {played} {_result(spread + own.value)}{doubt}."
    if f"{own.win:.1%}" == f"{top.win:.1%}":
        return f"{best} wins as often as {played}, and is {verdict.loss:.1f} points better."
    return f"{best} wins {top.win:.1%}, and {played} {own.win:.1%}."


def _result(spread: float) -> str:
    return f"{'wins' if spread > 0 else 'loses'} by {abs(spread):.0f}" if spread else "ties"


def _causes(verdict: Verdict) -> Iterator[str]:
    played, best, position = verdict.played, verdict.best, verdict.moment.position
    own_name, top_name = _names(verdict)
    if verdict.mistake is Mistake.ENDING:
        yield "A sixth turn in a row with no tile placed ends the game."
        if any(position.ends_game(one.move) for one in (played, best)):
            return
    if verdict.method is Method.ENDGAME:
        yield from _endgame(verdict)
        return
    yield f"{top_name} {_score_and_leave(verdict)}."
    own_left, top_left = (
        position.bag - len(one.move.tiles) * isinstance(one.move, Play) for one in (played, best)
    )
    if own_left <= 0 < top_left:
        yield f"It leaves {top_left} in the bag, which {own_name} empties."
    elif top_left <= 0 < own_left:
        yield f"It empties the bag, where {own_name} leaves {own_left}."
    if verdict.prospects:
        for name, prospect in zip((own_name, top_name), verdict.prospects, strict=True):
            yield from _draws(name, prospect)
        if not all(one.sure for one in verdict.prospects):
            yield "Every draw was tried, but not every result is proved."
    if verdict.sequels:
        own, top = verdict.sequels
        if top.own_bingos - own.own_bingos >= SHARE:
            yield f"It has a bingo next turn {top.own_bingos:.0%} of the time, against {own.own_bingos:.0%}."
        elif top.own_score - own.own_score >= POINTS:
            yield f"Its next turn averages {top.own_score:.0f}, against {own.own_score:.0f}."
        yield from _replies(own_name, own.replies, top.replies)


def _score_and_leave(verdict: Verdict) -> str:
    played, best = verdict.played, verdict.best
    more, better = best.move.score - played.move.score, best.leave_value - played.leave_value
    score = f"scores {abs(more)} {'more' if more > 0 else 'less'}" if more else "scores the same"
    if is_bingo(best) and not is_bingo(played):
        return f"is a bingo, and {score}"
    if best.leave == played.leave:
        return f"{score} with the same leave"
    keeps = f"keeps {_kept(best)} instead of {_kept(played)}"
    # A leave's value counts on draws, which the last tiles cannot give.
    if abs(better) < 1 or verdict.moment.position.bag < RACK_SIZE:
        better = 0
    else:
        keeps += f", a leave {plural(round(abs(better)), 'point')} {'better' if better > 0 else 'worse'}"
    if not (played.move.score or best.move.score):
        return keeps
    return f"{score}{', but' if more * better < 0 else ' and'} {keeps}"


def _draws(name: str, prospect: Prospect) -> Iterator[str]:
    """Those that lose or those that win, whichever are fewer."""
    losing = [one.tile for one in prospect.draws if one.win == 0]
    winning = [one.tile for one in prospect.draws if one.win == 1]
    when = "it draws" if prospect.move.tiles else "the bag holds"
    tiles, result = min((losing, "loses"), (winning, "wins"), key=lambda pair: len(pair[0]))
    if tiles:
        rest = f", or {len(tiles) - DRAWS_NAMED} others" * (len(tiles) > DRAWS_NAMED + 1)
        named = tiles[:DRAWS_NAMED] if rest else tiles
        listed = (
            ", ".join(named) + rest if rest or len(named) == 1 else f"{', '.join(named[:-1])} or {named[-1]}"
        )
        yield f"{name} {result} if {when} {listed}."


def _kept(choice: Choice) -> str:
    return choice.leave or "nothing"


def _replies(played: str, own: Sequence[Move], top: Sequence[Move]) -> Iterator[str]:
    after_own, after_top = (fmean(move.score for move in moves) for moves in (own, top))
    if after_own - after_top < POINTS:
        return
    yield f"After {played} the rival's reply averages {after_own:.0f}, against {after_top:.0f}."
    opened, other = _by_lane(own), _by_lane(top)
    gains = {lane: _points(plays) - _points(other[lane]) for lane, plays in opened.items()}
    lane = max(gains, key=gains.__getitem__)
    if gains[lane] / len(own) >= POINTS:
        plays, others = opened[lane], other[lane]
        words = Counter(play.word.upper() for play in plays if not is_offensive(play.word)).most_common(2)
        examples = f" ({', '.join(word for word, _ in words)})" if words else ""
        against = (
            f"{len(others) / len(top):.0%} for {_points(others) / len(others):.0f}" if others else "none"
        )
        yield (
            f"The danger is {lane}{examples}: {len(plays) / len(own):.0%} of the replies go there "
            f"for {_points(plays) / len(plays):.0f}, against {against}."
        )


def _by_lane(moves: Sequence[Move]) -> defaultdict[str, list[Play]]:
    lanes = defaultdict(list)
    for move in moves:
        if isinstance(move, Play):
            lanes[f"row {move.row + 1}" if move.across else f"column {COLUMNS[move.column]}"].append(move)
    return lanes


def _points(plays: Sequence[Play]) -> int:
    return sum(play.score for play in plays)


def _endgame(verdict: Verdict) -> Iterator[str]:
    if not verdict.best.leave:
        yield f"{_names(verdict)[1]} goes out."
    if not verdict.lines:
        return
    own, top = verdict.lines
    if top.stuck and top.stuck != own.stuck:
        yield f"{_names(verdict)[1]} leaves the rival stuck with {top.stuck}."
    for name, line in reversed(list(zip(_names(verdict), verdict.lines, strict=True))):
        if line.moves:
            yield f"After {name}: {', '.join(map(_scored, line.moves))}."


def _scored(move: Move) -> str:
    return f"{said(move)} {move.score}" if move.score else said(move)
