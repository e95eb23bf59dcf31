import json
from threading import get_ident

import numpy as np
import pytest

from arena.games.auction.draw import Draw
from arena.games.auction.engine.champion.guard import PROOF
from arena.games.auction.engine.champion.network import FORECASTER, VALUER
from arena.games.auction.engine.leaves import codes
from arena.model.luck import Deal
from experiments.league import learner, training
from experiments.league.kinds import ENTRANT, HELD_OUT, KNOBS, Kind
from experiments.league.lessons import POSITION, RIVAL_BID, blank_lessons
from experiments.league.measures import Trials, aim_table, league_table
from experiments.league.tuning import load_knobs, tune_league
from experiments.league.venue import CELLS, champions_of, venue_for

ROSTER = """
seed: 3
startup_time: 60s
move_time: 20s
bots: [{builtin: champion}, {builtin: kibitzer, copies: 3}]
tournaments:
  - {name: duel, players: 2, hidden: [0, 3], rounds: 4, games: 6, duplicate: false}
  - {name: table, hidden: [0, 2, 7], rounds: 4, games: 2, duplicate: false}
"""


def test_a_third_of_the_kinds_never_sit_at_a_table_in_training():
    seating, dice = training.league_seating(load_knobs(), past=2), np.random.default_rng(0)
    seated = {kind for _ in range(100) for kind in seating(6, 0, dice)["kind"]}
    assert set(Kind) - seated == {*HELD_OUT, Kind.MIMIC, Kind.SLY_MIMIC}
    assert 3 * len(HELD_OUT) == len(KNOBS)


def test_the_shipped_knobs_are_those_of_every_kind_and_cell_and_within_bounds():
    for kind, bounds in KNOBS.items():
        tables = load_knobs()[kind.label]
        assert len(tables) == len(CELLS)
        for knobs in tables.values():
            assert list(knobs) == list(bounds)
            assert all(low <= knobs[name] <= high for name, (low, high) in bounds.items())


@pytest.mark.parametrize(
    ("part", "dtype", "loss"),
    [(VALUER, POSITION, learner.value_loss), (FORECASTER, RIVAL_BID, learner.forecast_loss)],
)
def test_a_gradient_is_the_slope_of_its_loss(part, dtype, loss):
    dice, batch = np.random.default_rng(0), np.zeros(200, dtype)
    for name in dtype.names:
        batch[name] = dice.random(batch[name].shape)
    if dtype is RIVAL_BID:
        batch["bid"], batch["most"] = dice.integers(0, 6, len(batch)), 5
    model = learner.blank_model(dice)
    model["last"] = dice.normal(0, 0.2, model["last"].shape)
    gradient, unused = model.copy(), model.copy()
    learner.find_gradient(model[part], batch, loss, gradient[part])
    for name in model.dtype.names:
        slope = gradient[part][name]
        losses = []
        for step in (1e-3, -1e-3):
            moved = model.copy()
            moved[part][name] += step * slope / np.linalg.norm(slope)
            losses.append(learner.find_gradient(moved[part], batch, loss, unused[part]))
        assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(np.linalg.norm(slope), rel=0.03)


@pytest.mark.slow
def test_the_leagues_games_are_the_real_arenas(arena, tmp_path):
    (tmp_path / "arena.yml").write_text(ROSTER)
    arena("run", "--out", "out", "--jobs", 1)
    games = list(map(json.loads, arena("export", "out").stdout.splitlines()))
    assert sum("champion" in game["seats"] for game in games) >= 12
    for game in games:
        draw, tiles = Draw(Deal(3, game["tournament"], game["hidden"], game["deal"])), 7 * len(game["seats"])
        letters = np.array([[codes(draw.letters(number, tiles)) for number in range(1, 5)]])
        ties = np.array([[draw.tie_breaks(number, tiles) for number in range(1, 5)]], np.uint64)
        table = np.zeros((1, len(game["seats"])), ENTRANT)
        table["kind"] = [Kind.CHAMPION if name == "champion" else Kind.KIBITZER for name in game["seats"]]
        venue_for("standard").play(
            table, game["hidden"], np.random.default_rng(0), [learner.shipped_model()], luck=(letters, ties)
        )
        assert table["points"][0].tolist() == game["rounds"][-1]["totals"]


@pytest.mark.slow
def test_the_networks_give_the_same_in_play_as_in_training():
    table, lessons, model = np.zeros((1, 3), ENTRANT), blank_lessons(1000), learner.shipped_model()
    table["kind"], table["learns"] = Kind.CHAMPION, True
    venue = venue_for("standard")
    venue.play(table, 2, np.random.default_rng(0), [model], lessons)
    units = champions_of(get_ident()).minds[0].units
    assert learner.activations(model[VALUER], units.inputs)[-1] == pytest.approx(
        list(units.outputs), abs=1e-4
    )
    assert 200 < lessons.counts[0] <= 3 * 10 * 15


@pytest.mark.slow
def test_a_little_tuning_and_training_repeat_exactly_and_beat_no_training(monkeypatch):
    venue = venue_for("standard")
    tuned = tune_league(venue, effort=0.01)
    assert list(tuned) == list(load_knobs())
    monkeypatch.setattr(training, "AUCTIONS_A_STEP", 5000)
    assert training.train([venue], tuned, 0.001).tobytes() == training.train([venue], tuned, 0.001).tobytes()
    monkeypatch.undo()
    dice = np.random.default_rng(0)
    blank = learner.blank_model(dice)
    pupil, seating = learner.Learner(blank), training.league_seating(load_knobs(), 0)
    training.practise(pupil, training.Course([venue], seating, {(2, 3): 0.5}), np.full(6, 2e-3), dice)
    table = np.zeros((400, 2), ENTRANT)
    table["kind"], table["model"][:, 1] = Kind.CHAMPION, 1
    assert venue.play(table, 3, dice, [pupil.model, blank])[:, 0].mean() > 2
    trials = Trials(venue, tuned, 0.001)
    assert league_table(trials, pupil.model).count("±") == 4 * (1 + len(CELLS))
    assert aim_table(trials, pupil.model).count("±") == 8


@pytest.mark.slow
def test_a_rival_that_runs_the_champions_code_is_found_out_and_gains_nothing():
    trials, models = Trials(venue_for("standard"), load_knobs(), 1), [learner.shipped_model()]
    leads, _ = trials.play(Kind.MIMIC, [Kind.CHAMPION], models, (6, 0), 40, for_points=(True, False))
    assert leads.mean() < 1
    suspicions = [seat.suspicion for seat in champions_of(get_ident()).seats[1][:6]]
    assert suspicions[0] >= PROOF > np.median(suspicions[1:])
