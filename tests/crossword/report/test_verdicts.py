import pytest

from arena.games.crossword.engine.turn_verdicts import review_turns
from arena.games.crossword.rules import judge
from tests.crossword.playing import common
from tests.crossword.report.sample import FAULT_TURN
from tests.report.html.sample import PHONE, games_in, in_sight


@pytest.mark.slow
def test_verdicts_are_the_engines_and_only_for_the_games_asked_for(arena, league, records, tmp_path):
    arena("report", league, "--verdicts", "--games", "0")
    games, record = games_in((tmp_path / "report.html").read_text()), records[0]
    assert [number for number, game in games.items() if "verdicts" in game] == [0]
    shown = games[0]["verdicts"]
    losses = [verdict.loss for verdict in review_turns(record.turns, common())]
    assert [verdict["loss"] for verdict in shown] == pytest.approx(losses, abs=0.051)
    lost_turn, rack = shown[FAULT_TURN - 1], record.turns[FAULT_TURN - 1].rack
    better = judge(record.board(FAULT_TURN - 1), lost_turn["best"], rack, common().words)
    assert (lost_turn["kind"], lost_turn["score"]) == ("lost turn", better.score)


@pytest.mark.slow
def test_on_a_phone_showing_the_better_move_brings_the_board_into_sight(visit, write_report, league):
    path = write_report(league, verdicts=True, games=[0])
    page = visit(f"replay?game=0&turn={FAULT_TURN}", path=path, viewport=PHONE)
    page.locator("#best").evaluate("button => button.scrollIntoView({ block: 'center' })")
    assert not in_sight(page.locator(".on-board"))
    page.click("#best")
    assert in_sight(page.locator(".on-board"))
