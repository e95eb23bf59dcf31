"""One pass through the pages of both games in a second browser."""

import re

import pytest

from tests.crossword.report.sample import store_league
from tests.report.html.classroom import RARE_GAME
from tests.report.html.conftest import find_browser
from tests.report.html.firefox import start_firefox
from tests.report.html.sample import GO, SLIPS

pytestmark = pytest.mark.slow

LOOK = """return {
    text: document.querySelector("main").innerText,
    overflow: document.documentElement.scrollWidth > innerWidth,
    undrawn: document.querySelectorAll("section:not([hidden]) .chart:empty").length,
    missing: !document.getElementById("missing-view").hidden,
    errors,
}"""
VALUES = "return arguments[0].map(id => document.getElementById(id).value)"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with start_firefox(find_browser("firefox-esr", "firefox"), tmp_path_factory.mktemp("profile")) as browser:
        browser.send("SetWindowRect", width=500, height=800)
        yield browser


@pytest.mark.parametrize("game", ["auction", "crossword"])
def test_every_view_the_keys_back_and_the_theme(firefox, game, class_report, write_report, tmp_path):
    if game == "auction":
        path, own = class_report, ["market", "bot?table=2", f"replay?game={RARE_GAME}&round=2&step=words"]
    else:
        path, own = write_report(store_league(tmp_path, games=2)), ["words", "replay?game=0&turn=9"]
    firefox.send("Navigate", url=path.as_uri())
    firefox.run("window.errors = []; addEventListener('error', event => errors.push(event.message))")
    for fragment in ("standings", "bot", "replay", "about", *own):
        firefox.run(f"return ({GO})(arguments[0])", f"#{fragment}")
        seen = firefox.run(LOOK)
        text = seen.pop("text")
        assert len(text) > 100 and not re.search(SLIPS, text), fragment
        assert seen == {"overflow": False, "undrawn": 0, "missing": False, "errors": []}, fragment

    (at,) = firefox.run(VALUES, ["scrubber"])
    firefox.run("document.getElementById('seat').focus()")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        firefox.press(key)
    expected = ["0", str(int(at) + 2)]
    assert firefox.run(VALUES, ["seat", "scrubber"]) == expected
    firefox.click("nav a[data-view=about]")
    firefox.send("Back")
    assert firefox.run(VALUES, ["seat", "scrubber"]) == expected

    paper = "return getComputedStyle(document.body).backgroundColor"
    before = firefox.run(paper)
    firefox.click("#theme")
    firefox.send("Refresh")
    assert firefox.run(paper) != before
