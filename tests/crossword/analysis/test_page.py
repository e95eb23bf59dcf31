import os
import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from arena.store.reader import Results
from tests.commands import ARENA
from tests.crossword.analysis.test_entry import GCG
from tests.crossword.report.sample import store_league
from tests.report.html.conftest import browser  # noqa: F401

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            command = [*ARENA, *arguments, "--wordlist", "common", "--no-open"]
            environment = os.environ | {"ARENA_DATA": str(tmp_path / "data")}
            process = subprocess.Popen(
                command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]

        yield start


@pytest.fixture
def page(browser):  # noqa: F811
    errors = []
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_game_by_keyboard_alone_outlasts_a_restart(serve, page):
    page.goto(serve("crossword", "board"))
    page.get_by_text("Player 1 to move").wait_for()
    page.get_by_label("Rack", exact=True).focus()
    page.keyboard.type("eknoor?\n")
    expect(page.locator("#moves tbody tr")).to_have_count(10)
    page.keyboard.type(" snooker")
    expect(page.locator(".draft")).to_have_text("8H sNOOKER scores 80.")
    page.keyboard.press("Enter")
    page.get_by_text("Player 2 to move").wait_for()
    for key in ["Space", "ArrowUp", "Space", "a", "x", "Backspace", "Shift+H", "Enter"]:
        page.keyboard.press(key)
    page.get_by_text("Player 2: H7 Ash").wait_for()
    page.get_by_label("A note on this turn").fill("<i>mine</i>")
    page.get_by_role("application").press("Home")
    expect(page.locator(".board .tile")).to_have_count(0)

    page.goto(serve("crossword", "board"))
    page.get_by_role("button", name="H7 Ash").wait_for()
    page.keyboard.press("End")
    expect(page.get_by_label("A note on this turn")).to_have_value("<i>mine</i>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_file_is_studied_and_saved(serve, page, tmp_path):
    (tmp_path / "game.gcg").write_text(GCG)
    page.goto(serve("crossword", "board"))
    press(page, "New or open")
    page.get_by_label("A GCG file").set_input_files(tmp_path / "game.gcg")
    page.get_by_role("button", name="K6 QUOTA", exact=True).click()
    expect(page.get_by_label("Player 1")).to_have_value("Ann <b>Example</b>")
    expect(page.get_by_label("Rack", exact=True)).to_have_value("AADIQTU")
    page.locator("#moves tbody tr").first.hover()
    page.locator(".board .imagined").first.wait_for()
    press(page, "Simulate")
    page.get_by_text("95% intervals").wait_for()
    press(page, "Review")
    press(page, "Puzzles for Bo")
    press(page, "Show the answer")
    best = re.search(r"The best is (.+?)\.", page.inner_text("#puzzle"))[1]
    page.get_by_label("A move in notation").fill(best)
    page.keyboard.press("Enter")
    page.get_by_text("Solved").wait_for()
    for name, start in {"Save GCG": b"#character-encoding", "Save picture": b"\x89PNG"}.items():
        with page.expect_download() as download:
            press(page, name)
        assert download.value.path().read_bytes().startswith(start)


def test_stored_games_and_a_pasted_position(serve, page, tmp_path):
    store_league(tmp_path / "results", games=2)
    with Results(tmp_path / "results") as results:
        records = {record.game: record for record in results.games()}
    page.goto(serve("crossword", "board", "results", "1"))
    page.get_by_text("to move").wait_for()
    press(page, "New or open")
    page.get_by_label("Stored game").fill("99")
    press(page, "Open game")
    expect(page.locator("#refused")).to_contain_text("99")
    page.get_by_label("Stored game").fill("0")
    press(page, "Open game")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("End")
    page.get_by_text("The game ends {} to {}.".format(*records[0].totals)).wait_for()
    press(page, "New or open")
    page.get_by_label("A position in CGP").fill(f"{'15/' * 7}7SNOOKER1{'/15' * 7} AADIIOU/ 0/82 0")
    press(page, "Open position")
    expect(page.get_by_label("Rack", exact=True)).to_have_value("AADIIOU")


def test_the_chair_takes_taps_and_drags(serve, page):
    page.goto(serve("play", "human", "greedy", "--game", "crossword", "--seed", "1", "--browser"))
    page.locator("[data-square=A1]").tap()
    page.locator(".rack button").last.tap()
    page.locator(".rack button").last.drag_to(page.locator("[data-square=B1]"))
    expect(page.locator(".board .imagined")).to_have_count(2)
    expect(page.locator(".draft")).to_contain_text(re.compile("must cover H8|touches no tile"))
    press(page, "Ask the coach")
    move, score = re.search(r"likes (.+?) for (\d+)", page.get_by_text("likes").inner_text()).groups()
    page.get_by_label("A move in notation").fill(move)
    expect(page.locator(".draft")).to_have_text(f"{move} scores {score}.")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name=f"You {score}").wait_for()


def test_the_chair_has_a_review_at_the_end_and_not_before(serve, page):
    page.goto(serve("play", "human", "greedy", "--game", "crossword", "--seed", "1", "--browser"))
    assert "rival's tiles" in page.evaluate("call('review', {turn: 0}).catch((error) => error.message)")
    while page.wait_for_function("() => (shown.asked || shown.over) && shown").json_value()["asked"]:
        version = page.evaluate("shown.version")
        press(page, "Pass")
        page.wait_for_function(f"() => shown.version > {version}")
    press(page, "Review the game")
    page.get_by_text(re.compile(r"Turn [12]: pass costs")).wait_for()
