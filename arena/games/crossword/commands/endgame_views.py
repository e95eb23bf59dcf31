"""An endgame, or the draws of the last tile, as text and as JSON."""

from typing import Any

from arena.games.crossword.commands.showing import echo_table, echo_text
from arena.games.crossword.engine.decency import said
from arena.games.crossword.engine.endgame import Solution, reply_to
from arena.games.crossword.engine.last_tile import Prospects
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import PASS
from arena.text import plural

_SHOWN = 10


def exported(solution: Solution) -> dict[str, Any]:
    return {"value": solution.value, "line": list(map(str, solution.line)), "exact": solution.exact}


def show(position: Position, solution: Solution) -> None:
    final, rows, spread = position.spread + solution.value, [], 0
    for ply, move in enumerate(solution.line):
        spread += (-1) ** ply * move.score
        rows.append(["rival" if ply % 2 else "we", position.rack, said(move), str(move.score), f"{spread:+}"])
        position = reply_to(position, move)
    rows.append(["", "", "the tiles left", "", f"{solution.value:+}"])
    echo_table(
        "The best line" + " found" * (not solution.exact), ["Who", "Rack", "Move", "Score", "Gain"], rows, 3
    )
    outcome = f"{'wins' if final > 0 else 'loses'} by {abs(final)}" if final else "ties"
    echo_text(f"The mover gains {solution.value:+} in spread, and {outcome}.")
    if solution.exact:
        echo_text("This is exact: neither side can do better.")
    else:
        echo_text(
            f"Time ran out before a proof. Every line was searched {plural(solution.depth, 'turn')} deep, "
            "and the kibitzer played on from there. Try a longer --time."
        )


def exported_draws(prospects: Prospects) -> dict[str, Any]:
    candidates = [
        {
            "move": str(one.move),
            "value": one.value,
            "win": one.win,
            "exact": one.exact,
            "draws": [draw._asdict() for draw in one.draws],
        }
        for one in prospects.ranked[:_SHOWN]
    ]
    best = prospects.ranked[0]
    summary = {"value": best.value, "line": [str(best.move)], "exact": prospects.exact, "win": best.win}
    return summary | {"candidates": candidates}


def show_draws(position: Position, prospects: Prospects) -> None:
    tiles = [draw.tile * draw.ways for draw in prospects.ranked[0].draws]
    rows = [
        [
            said(one.move),
            f"{one.win:.0%}",
            f"{one.value:+.1f}",
            *(f"{position.spread + draw.value:+}{' ' if draw.exact else '?'}" for draw in one.draws),
        ]
        for one in prospects.ranked[:_SHOWN]
    ]
    title = "The final spread, by the tile that is in the bag"
    echo_table(title, ["Move", "Win", "Mean gain", *(f"{tile} " for tile in tiles)], rows, words=1)
    proof = (
        "Every play is proved." if prospects.exact else "Time ran out before a proof: ? marks an estimate."
    )
    echo_text(proof if position.ends_game(PASS) else f"{proof} The pass is not weighed.")
