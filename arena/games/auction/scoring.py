"""The auction's columns in the standings."""

from arena.games.auction.rules import STARTING_POINTS
from arena.games.auction.tiles import BONUS
from arena.model.figures import Count, Figure, Scoring

POINTS = Figure(
    "points_per_round",
    "points/round",
    "Points a round",
    "Scored less spent",
    count="total",
    zero=STARTING_POINTS,
    per="rounds",
    interval=True,
)

SCORING = Scoring(
    counts=(Count("total"), Count("spent"), Count("sevens")),
    figures=(
        Figure("mean_total", "total", "Total", "The mean total at the end of a game", count="total"),
        POINTS,
        Figure(
            "sevens_share",
            "sevens",
            "Sevens",
            "The share of rounds with a seven-letter word",
            count="sevens",
            per="rounds",
            percent=True,
        ),
        Figure("spent_per_round", "spent", "Spent", "Points spent a round", count="spent", per="rounds"),
    ),
    points=POINTS,
    unit="points a round",
    margin=1.0,
    largest_swing=BONUS,
    legend="Total is a game's mean, and spent is a round's.",
)
