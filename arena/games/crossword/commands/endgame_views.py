"""An endgame, or the draws of the last tiles, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from arena.games.crossword.commands.showing import echo_table, echo_text
from arena.games.crossword.engine.decency import said
from arena.games.crossword.engine.endgame import Solution, reply_to
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import Prospect, Prospects
from arena.games.crossword.engine.ranking import Standing, outcome, rank
from arena.games.crossword.moves import Move
from arena.text import plural

_SHOWN, _DRAWS_SHOWN = 10, 40
_GUESSING = "guessing"


def exported(position: Position, best: Solution, given: Sequence[Solution]) -> dict[str, Any]:
    def fields(solution: Solution) -> dict[str, Any]:
        return {"value": solution.value, "line": list(map(str, solution.line)), "exact": solution.exact}

    lines = _ranked(position, best, given)
    candidates = [
        {"move": str(one.line[0]), "win": _standing(position, one).win, **fields(one)} for one in lines
    ]
    return fields(lines[0]) | ({"candidates": candidates} if given else {})


def show(position: Position, best: Solution, given: Sequence[Solution]) -> None:
    best, *others = _ranked(position, best, given)
    _show_line("The best line" + " found" * (not best.exact), position, best)
    for other in others:
        _show_line(f"After {said(other.line[0])}, {other.value - best.value:+} beside that", position, other)


def _standing(position: Position, solution: Solution) -> Standing:
    return Standing(outcome(position.spread + solution.value), solution.value, solution.exact)


def _ranked(position: Position, best: Solution, given: Sequence[Solution]) -> list[Solution]:
    """Without a proof, a given move may turn out the better."""
    distinct = {str(one.line[0]): one for one in [best, *given, best]}
    return rank(distinct.values(), lambda one: _standing(position, one))


def _show_line(title: str, position: Position, solution: Solution) -> None:
    final, rows, spread = position.spread + solution.value, [], 0
    for ply, move in enumerate(solution.line):
        spread += (-1) ** ply * move.score
        rows.append(["rival" if ply % 2 else "we", position.rack, said(move), str(move.score), f"{spread:+}"])
        position = reply_to(position, move)
    rows.append(["", "", "the tiles left", "", f"{solution.value:+}"])
    echo_table(title, ["Who", "Rack", "Move", "Score", "Gain"], rows, 3)
    result = f"{'wins' if final > 0 else 'loses'} by {abs(final)}" if final else "ties"
    echo_text(f"The mover gains {solution.value:+} in spread, and {result}.")
    if solution.exact:
        echo_text("This is exact: neither side can do better.")
    else:
        echo_text(
            f"Time ran out before a proof. Every line was searched {plural(solution.depth, 'turn')} deep, "
            "and the kibitzer played on from there. Try a longer --time."
        )


def exported_draws(prospects: Prospects, given: Sequence[Move]) -> dict[str, Any]:
    candidates = [
        one._asdict() | {"move": str(one.move), "draws": [draw._asdict() for draw in one.draws]}
        for one in _shown(prospects, given)
    ]
    best = prospects.ranked[0]
    summary = {"value": best.value, "line": [str(best.move)], "exact": prospects.exact, "win": best.win}
    return summary | {"candidates": candidates}


def show_draws(position: Position, prospects: Prospects, given: Sequence[Move]) -> None:
    shown = _shown(prospects, given)
    header, title = ["Move", "Known", "Win", "Mean gain"], "The best moves, over all draws"
    rows = [[said(one.move), _known(position, one), f"{one.win:.1%}", f"{one.value:+.1f}"] for one in shown]
    if position.bag == 1:
        header += [f"{draw.tile * draw.ways} " for draw in shown[0].draws]
        title = "The final spread, by the tile that is in the bag"
        for row, one in zip(rows, shown, strict=True):
            row += [f"{position.spread + draw.value:+.0f}{' ' if draw.exact else '?'}" for draw in one.draws]
    echo_table(title, header, rows, words=2)
    if position.bag > 1:
        for one in shown:
            if one is shown[0] or one.move in given:
                echo_text(_draws_that_matter(one))
    if not prospects.exact:
        echo_text(
            f"Time ran out before every play was proved. Estimates search each endgame "
            f"{plural(prospects.depth, 'turn')} deep, and the kibitzer plays on from there."
        )
    if any(_known(position, one) == _GUESSING for one in shown):
        echo_text(
            f"`{_GUESSING}`: the move leaves tiles in the bag, so it is an estimate, in which each player "
            "chooses by what it can see."
        )


def _shown(prospects: Prospects, given: Sequence[Move]) -> list[Prospect]:
    return [one for place, one in enumerate(prospects.ranked) if place < _SHOWN or one.move in given]


def _known(position: Position, prospect: Prospect) -> str:
    if prospect.sure:
        return "proved" if prospect.exact else "wins proved"
    if len(prospect.move.tiles) < position.bag:
        return _GUESSING
    return "sampled" if prospect.sampled else "estimated"


def _draws_that_matter(prospect: Prospect) -> str:
    """The winning ones or the others, whichever are fewer."""
    move, tried = said(prospect.move), " that was tried" * prospect.sampled
    if prospect.win in (0, 1):
        return f"{move} {'wins' if prospect.win else 'loses'} with every draw{tried}."
    fails = prospect.win >= 0.5
    draws = [draw for draw in prospect.draws if draw.win != fails]
    listed = [
        draw.tile + (f" (wins {draw.win:.0%})" if 0 < draw.win < 1 else "")
        for draw in sorted(draws, key=lambda draw: -draw.ways)[:_DRAWS_SHOWN]
    ]
    more = f", and {len(draws) - len(listed)} more" * (len(draws) > len(listed))
    what = "the draws " if prospect.move.tiles else "a bag of "
    return f"{move} {'fails' if fails else 'wins'} with {what}{', '.join(listed)}{more}."
