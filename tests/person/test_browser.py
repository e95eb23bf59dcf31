import http.client
import json
import re
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from arena import api
from tests.commands import ARENA
from tests.own_games.contests import RULES
from tests.report.html.conftest import browser  # noqa: F401

AUCTION = "hunter", "--wordlist", "common", "--rounds", "1", "--hidden", "6", "--seed", "987654321"


@pytest.fixture
def seated(tmp_path):
    """Starts `arena play human ... --browser`, and gives its process and its address."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [*ARENA, "play", "human", *arguments, "--browser", "--no-open"]
            process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process, re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]

        yield start


def request(address, path, fields=None, **headers):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request("GET" if fields is None else "POST", path, json.dumps(fields), headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def when_asked(address):
    scene = {"version": -1, "asked": False}
    while not scene["asked"]:
        scene = json.loads(request(address, "/call/look", {"version": scene["version"]})[1])
    return scene


def test_the_page_is_sent_no_secret_and_serves_no_other_site(seated):
    process, address = seated(*AUCTION)
    scene, deal = when_asked(address), api.start("auction", seed=987654321, hidden=6, rounds=1)
    sent = json.dumps(scene) + request(address, "/")[1]
    assert deal.racks[0] in sent and deal.racks[1] not in sent and "987654321" not in sent
    assert scene["view"]["racks"][1] == "" and sum(scene["view"]["unseen"].values()) == 98 - 7

    bid = {"typed": "5", "version": scene["version"]}
    assert request(address, "/call/answer", bid, Origin="http://other.example")[0] == 403
    assert request(address, "/call/answer", bid, Host="other.example")[0] == 403
    assert request(address, "/call/answer", bid, Content_Type="text/plain")[0] == 404
    assert request(address, "/../pyproject.toml")[0] == 404
    assert "0 to 100" in request(address, "/call/answer", bid | {"typed": "101"})[1]
    assert [request(address, "/call/answer", bid)[0] for _ in range(2)] == [200, 400]
    assert when_asked(address)["view"]["sales"][0]["bids"][0] == 5
    request(address, "/call/leave", {})
    assert process.wait(60) == 0


@pytest.fixture
def page(browser):  # noqa: F811
    errors = []
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


@pytest.mark.slow
def test_an_auction_by_keyboard_on_a_phone_outlasts_a_reload(seated, page):
    process, address = seated(*AUCTION)
    page.goto(address)
    page.get_by_label("Your bid").wait_for()
    page.keyboard.type("100\n")
    page.get_by_label("Your word").wait_for()
    page.reload()
    page.get_by_role("button", name="Ask the coach").click()
    word = re.search(r"is (\w+)", page.get_by_text("Your best word is").inner_text())[1]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Your word").fill("QQQ")
    page.keyboard.press("Enter")
    page.get_by_text("QQQ is not in your rack").wait_for()
    page.get_by_label("Your word").fill(word.lower())
    page.keyboard.press("Enter")
    page.get_by_text("Totals:").wait_for()
    assert word in page.inner_text("#scene")
    page.get_by_role("button", name="Close").click()
    assert process.wait(60) == 0


@pytest.mark.slow
def test_a_game_from_one_file_gets_its_picture_and_moves(seated, page):
    page.goto(seated("random", "--game", RULES / "bluff.py")[1])
    page.get_by_role("button", name="check").wait_for()
    assert "<b>Said:</b>" in page.inner_text("#scene")
    page.get_by_role("button", name="check").click()
    assert "wins." in page.get_by_text("Totals:").inner_text()
