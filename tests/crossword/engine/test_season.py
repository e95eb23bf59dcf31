"""Many games: the review of a folder, its cache and its page."""

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.turn_verdicts import Reviewer
from arena.games.crossword.season import kept_reviews
from arena.games.crossword.views.gcg import write_gcg
from tests.crossword.playing import common, played
from tests.report.html.conftest import browser  # noqa: F401
from tests.report.html.sample import PHONE

QUICK = "--iterations", 0
MARKUP = "<img/src=x>"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_reviews, "engine_folder", lambda: tmp_path)
    (folder := tmp_path / "games").mkdir()
    (folder / "1.gcg").write_text(f">Ann_Lee: AEGNRST 8H RAT +6 6\n>{MARKUP}: AEIRSTW - +0 0")
    (folder / "2.GCG").write_text(">cy: IILLPQU 8D QUILL +48 48\n>ann_lee: AEGNRST -3 +0 0")
    (folder / "3.gcg").write_text(">ann_lee: AEGNRST 8H AT +4 4")
    (folder / "broken.gcg").write_text(">ann_lee: AEGNRST 1A AT +4 4")
    (folder / "others.gcg").write_text(">di: AEGNRST 8H AT +4 4\n>cy: A - +0 0")
    (folder / "._1.gcg").write_bytes(b"\0\5")
    (folder / "copy.gcg").write_bytes((folder / "3.gcg").read_bytes())
    return folder


def test_a_folder_is_one_players_games_and_the_rest_are_named(crossword, folder):
    answer = crossword("review", "games", *QUICK)
    assert answer["player"] == "Ann_Lee" and [game["seats"] for game in answer["games"]] == [[0], [1], [0]]
    assert answer["games"][0]["turns"] == crossword("review", "games/1.gcg", *QUICK)["turns"]
    bingo = answer["games"][0]["turns"][0]["best"].split()[1]
    assert [(one["word"], one["missed"]) for one in answer["study"]] == [(bingo, 2)]
    text = crossword("review", "games", *QUICK, "--player", "ANN LEE", as_json=False)
    assert f"To study: {bingo}" in text and "._1" not in crossword.notes
    for says in (
        "broken.gcg, line 1",
        "others.gcg is a game of di and cy",
        "copy.gcg is a copy of games/3.gcg",
    ):
        assert says in crossword.notes
    assert crossword("review", "games/1.gcg", "games/others.gcg", *QUICK)["player"] is None


def test_a_finished_review_is_kept_until_its_file_or_settings_change(crossword, folder, monkeypatch):
    first, turns, verdict = crossword("review", "games", *QUICK), [], Reviewer.verdict
    monkeypatch.setattr(Reviewer, "verdict", lambda *given: turns.append(given) or verdict(*given))
    assert crossword("review", "games", *QUICK) == first and not turns
    (folder / "1.gcg").write_text(">ann_lee: AEGNRST 8H RAG +8 8")
    assert crossword("review", "games", *QUICK) != first and len(turns) == 1
    crossword("review", "games", "--iterations", 2)
    assert len(turns) == 5


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["games", "--player", "bob"], "`bob` is in none of these games.*`Ann_Lee`"),
        (["games", "--out", "games/1.gcg"], "is not a report, so it was left alone"),
        (["games/broken.gcg", "missing.gcg"], "no game could be read"),
        (["empty"], "empty has no .gcg file"),
    ],
)
def test_what_cannot_be_reviewed_is_refused(crossword, folder, arguments, says):
    folder.with_name("empty").mkdir()
    with pytest.raises(ArenaError, match=says):
        crossword("review", *arguments, *QUICK)


@pytest.mark.slow
def test_the_page_steps_through_a_game_and_exports_the_study_list(crossword, folder, browser):  # noqa: F811
    (folder / "4.gcg").write_text(write_gcg(played(0), common()).replace("ann", "ann_lee"))
    answer, path = (
        crossword("review", "games", *QUICK, "--out", "season.html"),
        folder.with_name("season.html"),
    )
    page, complaints = browser.new_page(viewport=PHONE), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.stack))
    page.on(
        "request", lambda request: request.url.startswith(path.as_uri()) or complaints.append(request.url)
    )
    page.goto(path.as_uri())
    page.get_by_role("link", name="Game 1, turn 1").click()
    page.locator("#best").click()
    assert page.locator(".board .imagined").count() == 7 and MARKUP in page.inner_text(".sheet")
    page.goto(f"{path.as_uri()}#game?game=4&turn=1")
    page.get_by_text("Game 4, turn 1").wait_for()
    page.keyboard.press("End")
    tiles = sum(len(turn.move.tiles) for turn in played(0).turns if turn.score)
    assert page.locator(".board .tile").count() == tiles
    assert page.locator("#totals circle").count() == len(played(0).turns)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Games").click()
    page.get_by_text("broken.gcg, line 1").wait_for()
    page.get_by_role("link", name="Study list").click()
    with page.expect_download() as download:
        page.click("#export")
    assert download.value.path().read_text().split() == [one["word"] for one in answer["study"]]
    assert not complaints
