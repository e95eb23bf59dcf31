"""The request, figures, bots and checks of a game that names none of its own."""

from arena.model.bots import Builtin, Starters
from arena.model.figures import Count, Figure, Scoring
from arena.model.referee import Request
from arena.model.scenarios import Checks, Scenario, Trial
from arena.plain.guard import MAX_SCORE

MOVE = Request("move", "<move>", preface="legal")

_TOTAL = Figure("mean_total", "total", "Total", "The mean of its scores", "total", digits=2, interval=True)
SCORING = Scoring(
    counts=(Count("total", lowest=-MAX_SCORE), Count("start"), Count("course")),
    figures=(_TOTAL,),
    points=_TOTAL,
    unit="points a game",
    margin=0.05,
    largest_swing=1,
    legend="Total is a game's mean.",
    may_repeat=True,
)

BUILTINS = {"random": Builtin("arena.games.random_mover", "makes any legal move, at random")}

STARTERS = Starters(
    folder="example_bots/plain",
    files={"python": ("bot.py", "plain.py")},
    strategy="`move`",
    rival="random",
    roster="example_bots/plain/arena.yml",
    library="plain.py",
    protocol="docs/games/protocol.md",
)


def checks(players: range) -> Checks:
    fewest, most = players[0], players[-1]
    first, last = Trial({"players": fewest}, 0), Trial({"players": most}, most - 1)
    advice = "Choose each move from the `legal` line just before its request."
    return Checks(
        plain=Scenario("the first seat", advice, [first]),
        scenarios=[Scenario(f"the last of {most} seats", "Your seat is the first field of `game`.", [last])],
        short=[first, last],
        restart_advice="Take the position from the request, and not from your own replies.",
        open_ended=("legal", "move"),
    )
