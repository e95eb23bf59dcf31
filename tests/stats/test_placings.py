import pytest

from arena.model.draw import Draw, halvings
from arena.stats.knockout import bracket, stages_reached
from arena.stats.matches import Match
from arena.stats.placings import placing_scores
from arena.stats.swiss import swiss_records


def played_out(seeds, result):
    matches = []
    for stage in range(halvings(len(seeds))):
        slots = bracket(seeds, matches)[stage]
        matches.append([Match(slot.bots, *result(*slot.bots)) for slot in slots if None not in slot.bots])
    return matches


@pytest.mark.parametrize("bots", [*range(2, 18), 100])
def test_the_best_seeds_get_the_byes_and_meet_last(bots):
    seeds = range(bots)
    matches = played_out(seeds, lambda one, other: ((1, 1), 0))  # all level, so the better seed goes on
    draw = Draw("knockout", bots, None, halvings(bots), 2)
    stages = [stage for stage, each in enumerate(matches, 1) for _ in range(2 * len(each))]
    assert stages == [draw.stage_of(game) for game in range(2 * (bots - 1))]
    byes = set(seeds).difference(*(match.bots for match in matches[0]))
    assert byes == set(range(2**draw.stages - bots))
    reached = stages_reached(bracket(seeds, matches))
    assert reached == {seed: draw.stages + 1 - seed.bit_length() for seed in seeds}


@pytest.mark.parametrize(
    "wins, lead, over, winner",
    [((1, 3), 50, True, 8), ((2, 2), -1, True, 8), ((2, 2), 0, True, None), ((2, 0), 9, False, None)],
)
def test_games_decide_a_match_and_then_points(wins, lead, over, winner):
    assert Match((7, 8), wins, lead, over).winner == winner


STAGES = [[Match((0, 1), (2, 0), 30)], [Match((0, 2), (1, 1), 0)], [Match((2, 1), (1, 1), -4)]]


def test_a_bye_is_a_win_against_a_rival_that_is_level():
    assert {bot: record.merit for bot, record in swiss_records(range(3), STAGES).items()} == {
        0: (2.5, 2 + 1.5 + 2.5, 2, 30),
        1: (2, 2.5 + 1.5 + 2, -2, -26),
        2: (1.5, 2.5 + 2 + 1.5, 0, -4),
    }


def test_a_match_against_an_excluded_bot_is_a_bye():
    records = swiss_records(range(3), STAGES, excluded=[0])
    assert {bot: record.match_points for bot, record in records.items()} == {1: 3, 2: 2}


def test_bots_that_are_level_share_their_placings():
    assert placing_scores({5: (3,), 6: (1,), 7: (2,), 8: (1,), 9: (0,)}) == {
        5: 1,
        7: 0.5,
        6: -0.25,
        8: -0.25,
        9: -1,
    }
