"""The auction's columns in the standings."""

from arena.games.words.house_rules import HouseRules
from arena.model.figures import Count, Figure, Scoring

_TILES_OF_A_GOOD_WORD = 5


def scoring_under(house: HouseRules) -> Scoring:
    points = Figure(
        "points_per_round",
        "points/round",
        "Points a round",
        "Scored less spent",
        count="total",
        zero=house.start_points,
        per="rounds",
        interval=True,
    )
    return Scoring(
        counts=(Count("total"), Count("spent"), Count("sevens")),
        figures=(
            Figure("mean_total", "total", "Total", "The mean total at the end of a game", count="total"),
            points,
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
        points=points,
        unit="points a round",
        margin=1.0,
        largest_swing=max(house.bonus, _TILES_OF_A_GOOD_WORD * max(house.tiles.values.values()), 1),
        legend="Total is a game's mean, and spent is a round's.",
    )
