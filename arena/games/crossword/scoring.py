"""The crossword game's columns in the standings."""

from arena.model.figures import Count, Figure, Scoring

SPREAD = Figure(
    "mean_spread",
    "spread",
    "Spread",
    "The mean of its total less its rival's",
    count="spread",
    interval=True,
    zero_sum=True,
)

SCORING = Scoring(
    # Under the usual rules a total falls below 0 only by one rack, and a board cannot hold 50,000 points.
    counts=(Count("total", lowest=-100), Count("spread", lowest=-50_000), Count("bingos")),
    figures=(
        SPREAD,
        Figure("mean_score", "score", "Score", "The mean total of a game", count="total", interval=True),
        Figure(
            "bingos_per_game",
            "bingos",
            "Bingos",
            "Plays of all seven tiles, a game",
            count="bingos",
            digits=2,
            interval=True,
        ),
    ),
    points=SPREAD,
    unit="points of spread",
    margin=5.0,
    largest_swing=100,
    legend="Spread, score and bingos are a game's mean.",
)
