"""A contest of each game from invitations to a published final, with no shell but `arena serve`.

Set ARENA_SCREENSHOTS to a folder for a picture of each page on the way.
"""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from arena.model.luck import seed_hash
from tests.report.html.conftest import browser  # noqa: F401
from tests.site.bots import BROKEN, bidder, write_roster

pytestmark = pytest.mark.slow

PASSWORD = "seven tall letters"
RIVAL = "<img src=x onerror=alert(1)>"
TOURNAMENTS = {
    "auction": [{"name": "duels", "players": 2, "hidden": 3, "rounds": 2, "games": 12}],
    "crossword": [{"name": "league", "games": 6}],
}
LONG_NAME = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch 2"
PATIENCE = 240_000


class Person:
    """One browser. Whatever a page logs, throws or fetches from elsewhere is a complaint."""

    def __init__(self, browser, site, complaints, game):  # noqa: F811
        self.game = game
        self.page = page = browser.new_context(base_url=site.url).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: "status of 4" in message.text or complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(site.url) or complaints.append(asked.url))
        page.on(
            "dialog", lambda box: box.accept() if box.type == "confirm" else complaints.append(box.message)
        )

    def press(self, name):
        """By keyboard."""
        control = self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name))
        with self.page.expect_navigation():
            control.first.press("Enter")

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, timeout=PATIENCE)

    def join(self, link):
        self.page.goto(link)
        self.look("join")
        for field in self.page.locator("[type=password]").all():
            field.fill(PASSWORD)
        self.press("Save and sign in")

    def download(self, name, target):
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=name, exact=True).press("Enter")
        started.value.save_as(target)
        return target

    def upload(self, path):
        self.press("My team")
        self.page.set_input_files("#file", path)
        self.press("Upload and check")

    def look(self, name):
        """It fits a phone, and every field has a label."""
        page = self.page
        for field in page.locator("main :is(input, select, textarea):visible").all():
            assert field.evaluate("field => field.labels.length || field.ariaLabel")
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            for scheme in ("dark", "light") if (folder := os.environ.get("ARENA_SCREENSHOTS")) else ():
                page.emulate_media(color_scheme=scheme)
                page.screenshot(path=Path(folder, f"{self.game}-{name}-{width}-{scheme}.png"), full_page=True)
            page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth", timeout=10_000)


@pytest.mark.parametrize("game", TOURNAMENTS)
def test_a_whole_contest(game, browser, site, arena, tmp_path):  # noqa: F811
    options = {"deadline": "2099-07-01 17:00 Europe/London", "registration": "open", "rest": "1s"}
    site.start(
        "--roster",
        write_roster(
            tmp_path,
            options,
            game=game,
            bots=[{"name": "house", "builtin": "random"}],
            tournaments=TOURNAMENTS[game],
        ),
    )
    complaints = []
    organiser, ada, rival, visitor = (Person(browser, site, complaints, game) for _ in range(4))

    organiser.join(re.search(r"sign-in link: (\S+)", site.said())[1])
    organiser.page.fill("#text", "Welcome! The final is on Friday.")
    organiser.press("Post")
    organiser.press("Teams")
    organiser.page.fill("#names", f"Team, Mail\nAda, ada@example.org\n{LONG_NAME}")
    organiser.press("Read the list")
    organiser.page.select_option("#first", "2")
    organiser.page.select_option("#column", "1")
    organiser.press("Show the teams")
    organiser.look("invite")
    organiser.press("Invite 2 teams")
    organiser.look("teams")
    ada.join(organiser.page.get_by_label("The link of Ada").input_value())
    ada.look("new-team")
    visitor.page.goto("/final")
    promised = visitor.page.inner_text("#seed-hash")
    visitor.press("Ladder")
    visitor.sees("The final is on Friday")

    rival.page.goto("/sign-in")
    rival.look("sign-in")
    rival.press("Register a team")
    rival.look("register")
    rival.page.get_by_label("Team name").fill(RIVAL)
    rival.page.get_by_label("Password").fill(PASSWORD)
    rival.press("Register")
    ada.press("Rules")
    ada.look("rules")
    starter = ada.download("python", tmp_path / "starter.zip")
    assert "CAT" in ada.download("common", tmp_path / "words.txt").read_text().split()
    (tmp_path / "broken.py").write_bytes(BROKEN)
    for person in (rival, ada):
        person.upload(starter)
    ada.sees("is the version that plays")
    ada.look("accepted")
    ada.upload(tmp_path / "broken.py")
    ada.sees("Version 1 plays on")
    ada.sees("no bot here")
    ada.look("rejected")

    # The visitor has not loaded the page again, and keeps its place on it.
    visitor.page.get_by_role("link", name="house").focus()
    visitor.sees(RIVAL)
    expect(visitor.page.locator(".interval")).to_have_count(3, timeout=PATIENCE)
    expect(visitor.page.get_by_role("link", name="house")).to_be_focused()
    visitor.look("ladder")

    ada.press("Ladder")
    ada.press(RIVAL)
    ada.look("team")
    ada.press("Challenge")
    ada.sees("Your log")
    ada.look("match")
    ada.press("Game 1")
    expect(ada.page.locator("#viewer")).to_be_visible()
    ada.look("replay")
    ada.press("Back to the match")
    ada.press("Matches")
    ada.look("matches")
    ada.press("My team")
    ada.look("my-team")
    ada.press("Get a token")
    ada.look("token")
    ada.page.reload()
    assert site.get("/api/submissions/0", ada.page.inner_text("#token")).status == 404

    organiser.press("Ada")
    organiser.look("manage")
    organiser.press("Organise")
    organiser.look("organise")
    organiser.press("Organisers")
    organiser.look("organisers")
    organiser.press("Organise")
    organiser.press("Close uploads now")
    ada.press("My team")
    ada.sees("Version 1 is your entry")
    visitor.press("Final")
    organiser.press("Final")
    organiser.look("before-final")
    organiser.press("Begin the final")
    organiser.sees("Only you see this")
    organiser.look("unpublished")
    visitor.sees("The organiser will publish")
    organiser.press("Publish the final")
    visitor.sees("Final standings")
    visitor.look("final")
    assert seed_hash(int(visitor.page.inner_text("#seed"))) == promised
    shown = visitor.page.locator("tbody th a").all_inner_texts()
    organiser.page.goto("/organiser/teams")
    organiser.press("Ada")
    organiser.look("manage-finalist")
    organiser.press("Final")
    visitor.press("Full report")
    visitor.look("report")
    visitor.page.goto("/nowhere")
    visitor.look("not-found")
    assert complaints == []

    (tmp_path / "kept").mkdir()
    organiser.download("the results", tmp_path / "kept" / "results.sqlite")
    for folder in (site.home / "final", tmp_path / "kept"):
        arena("verify", folder)
        table = json.loads(arena("table", folder, "--format", "json").stdout)
        assert [row["bot"] for row in table["overall"]] == shown and set(shown) == {"Ada", RIVAL, "house"}


def test_a_team_with_a_long_name_and_a_faulty_bot_on_a_bad_connection(browser, site, tmp_path):  # noqa: F811
    site.start("--roster", write_roster(tmp_path, {"rest": "2s"}))
    (team,) = site.add_teams(LONG_NAME)
    complaints = []
    person = Person(browser, site, complaints, "faulty")
    page = person.page
    person.join(team["link"])
    page.goto("/matches")
    faulty = bidder(each_bid="print('bid', fields[0], 'lots', flush=True); continue")
    *_, last = (site.enter(team["token"], content) for content in (bidder(), BROKEN, faulty))
    with closing(sqlite3.connect(site.home / "site.sqlite", timeout=60)) as database, database:
        # As if its check had missed the fault.
        database.execute("UPDATE site_version SET state = 'passed' WHERE id = ?", (last["id"],))
        database.execute("UPDATE site_team SET active_id = ? WHERE user_id", (last["id"],))
    person.sees("v3")
    person.look("matches")
    person.press("My team")
    person.sees("has made faults")
    person.look("my-team")
    assert page.locator("#versions").evaluate("table => table.scrollWidth <= table.clientWidth")
    person.press(re.compile(r"^match \d"))
    person.look("match")
    person.press("Game 0")
    expect(page.locator("#scene .incident")).to_be_visible()
    person.press("All games")
    person.sees("Your faults")
    page.goto("/password")
    person.look("password")
    assert complaints == []

    page.goto("/")
    page.route(f"{site.url}/", lambda request: None, times=1)  # it is never answered
    expect(page.get_by_text("offline", exact=True)).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("live", exact=True)).to_be_hidden()
    expect(page.get_by_text("live", exact=True)).to_be_visible(timeout=PATIENCE)
