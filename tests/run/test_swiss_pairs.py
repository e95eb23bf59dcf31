from functools import partial
from random import Random

import pytest

from arena.model.luck import stream
from arena.run.swiss_pairs import swiss_pairs
from arena.stats.matches import Match
from arena.stats.swiss import swiss_records


def swiss(bots, stages, seed=1):
    dice, played = Random(seed), []
    for stage in range(stages):
        pairs = swiss_pairs(range(bots), played, partial(stream, seed, "pairing", str(stage)))
        played.append([Match(pair, (wins := int(dice.random() * 3), 2 - wins), 0) for pair in pairs])
    return played


def matchings(bots):
    if not bots:
        yield []
    for rival in bots[1:]:
        for others in matchings([bot for bot in bots[1:] if bot != rival]):
            yield [(bots[0], rival), *others]


@pytest.mark.parametrize("bots", [2, 3, 6, 7, 8])
@pytest.mark.parametrize("seed", range(3))
def test_no_pairing_has_fewer_rematches_or_closer_scores(bots, seed):
    played = swiss(bots, bots - 1, seed)
    for stage, matches in enumerate(played):
        records = swiss_records(range(bots), played[:stage])

        def cost(pairs, records=records):
            gaps = sum((records[one].match_points - records[other].match_points) ** 2 for one, other in pairs)
            return sum(records[one].rivals.count(other) for one, other in pairs), gaps

        paired = sorted(bot for match in matches for bot in match.bots)
        assert len(set(paired)) == bots // 2 * 2
        assert cost([match.bots for match in matches]) == min(map(cost, matchings(paired)))


def test_a_large_field_has_no_rematch_and_no_second_bye():
    records = swiss_records(range(101), swiss(101, 12)).values()
    assert all(len(set(record.rivals)) + record.byes == 12 for record in records)
    assert sorted(record.byes for record in records) == [0] * 89 + [1] * 12


def test_the_pairs_never_change():
    assert [[match.bots for match in matches] for matches in swiss(9, 3)] == [
        [(0, 4), (1, 5), (2, 6), (3, 7)],
        [(4, 7), (8, 1), (2, 0), (5, 3)],
        [(4, 6), (1, 7), (2, 8), (5, 0)],
    ]
