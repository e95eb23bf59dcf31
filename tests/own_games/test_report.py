import pytest

from tests.own_games.contests import bot, changed, command, contest_of
from tests.report.html.conftest import browser  # noqa: F401

pytestmark = pytest.mark.slow


def test_the_plain_replay_keeps_text_as_text_and_secrets_from_a_seat(tmp_path, browser):  # noqa: F811
    changed(tmp_path, "bluff", "Each holds", "<script>alert(1)</script> **Each** holds")
    contest = contest_of(tmp_path, "bluff", bot("last"), bot("wrong")).run()
    command(contest, "report", "out")
    game = next(game for game in contest.games() if game["seats"][0] == "last")
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#replay?game={game['game']}")
    assert "last plays raise" in page.inner_text("#stage")
    page.click("#next-landmark")
    assert "<b>Said:</b> raise" in page.inner_text("#scene") and "4 is not legal" in page.inner_text("#scene")
    page.select_option("#seat", "0")
    page.get_by_text("Seat 1 moves.", exact=True).wait_for()
    assert "You hold" not in page.inner_text("#scene")
    page.click("nav [data-view=about]")
    assert page.inner_text("#about-view strong") == "Each" and "<script>" in page.inner_text("#about-view")
    assert errors == []
    page.close()
