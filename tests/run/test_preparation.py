import pytest

from tests.contest import mock


@pytest.mark.slow
def test_a_bot_of_both_games_may_think_long_about_its_first_move(contest):
    # It sleeps over its first bid at the usual settings, and passes at once in the crossword game.
    contest.write(mock("quick"), mock("slow", "--do sleep --seconds 1.5 --at 1 --hidden 3")).run()
    assert contest.stored() == 1 and contest.faults("slow") == []
