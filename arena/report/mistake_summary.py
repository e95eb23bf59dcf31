"""What `arena analyze DIR --bot NAME` prints."""

import json
import shlex

from arena.model.mistakes import Mistake
from arena.model.record import Record
from arena.report.figures import with_margin
from arena.report.standings_data import estimate_fields, rounded
from arena.terminal.grid import Grid, paired, wrapped
from arena.text import plural, printable
from arena.workbench.mistake_tally import Review


def render_review(review: Review, record_type: type[Record], folder: str, format: str = "text") -> str:
    """`folder` is what the commands in it name."""

    def command(game: int, mistake: Mistake) -> str:
        return shlex.join(["arena", *mistake.command, folder, str(game), *mistake.flags])

    if format == "json":
        kinds = [
            {
                "kind": kind.name,
                **estimate_fields("points_per_game", kind.cost),
                "times_per_game": rounded(kind.times),
                "examples": [
                    {"game": game, **dict(zip(record_type.moment_names, mistake.moment, strict=True))}
                    | {
                        "cost": rounded(mistake.cost),
                        "story": mistake.story,
                        "command": command(game, mistake),
                    }
                    for game, mistake in kind.examples
                ],
            }
            for kind in review.kinds
        ]
        games = {"bot": review.bot, "games_reviewed": review.reviewed, "games_played": review.played}
        return json.dumps(
            games | estimate_fields("points_per_game", review.cost) | {"mistakes": kinds}, indent=2
        )

    games_text = plural(review.played, "game")
    if review.reviewed < review.played:
        games_text = f"an even sample of {review.reviewed:,} of its {games_text}"
    if not review.kinds:
        return wrapped(f"{review.bot} in {games_text}: the engine finds no mistake.")
    lost = " ".join(filter(None, with_margin(review.cost, 1)))
    costs = paired(with_margin(kind.cost, 1) for kind in review.kinds)
    rows = [
        [kind.name, cost, f"{kind.times:.2f}", f"{kind.cost.value / kind.times:.1f}"]
        for kind, cost in zip(review.kinds, costs, strict=True)
    ]
    title = f"{review.bot} in {games_text}: by the engine's count, it gave up {lost} points a game"
    parts = [Grid(title, ["mistake", "points a game", "times a game", "points each"], rows, 0).text()]
    for kind in review.kinds:
        lines = [f"{kind.name.capitalize()}:"]
        for game, mistake in kind.examples:
            place = f"game {game}, {record_type.describe(mistake.moment)}"
            lines += [f"  {mistake.cost:5.1f}  {place}: {mistake.story}", f"{'':9}{command(game, mistake)}"]
        parts.append("\n".join(map(printable, lines)))
    parts.append(
        "Intervals are 95%. The engine judges each move alone, and does not know the rivals' habits."
    )
    return "\n\n".join(parts)
