"""A small contest with something of everything, and markup planted wherever a bot or a roster can."""

import json
import re

from arena.model.record import Fault, SitOut
from tests.stats.made_up import PRIVATE_FOLDER, make_plan, store_played

MARKUP = '</script><img src=x onerror="window.planted=1">{{7*7}}&amp;?#'
NAMES = ["ant", "bee", "__proto__", MARKUP]
GAME_WITH_FAULTS = 5
PHONE = {"width": 390, "height": 700}
PLAN = make_plan(
    NAMES,
    [
        *({"tournament": "all-in", "players": 4, "hidden": h, "games": 16, "rounds": 2} for h in (4, 0, 7)),
        {"tournament": "<b>duels</b>", "games": 48, "rounds": 2},
    ],
    house=["bee"],
)
SLIPS = r"NaN|undefined|null|false|Infinity|\x1b|\u202e|[−-]0\.0+(?!\d)"
GO = """(fragment) => new Promise((done) => {
    if (location.hash === fragment) return done();
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = fragment;
})"""


def plant_faults(record):
    if record.game == GAME_WITH_FAULTS:
        seat = record.seats.index("ant")
        record.faults += [
            Fault(seat, (1, 2), "illegal", f"<!--<script>{MARKUP}\x1b[0m\u202e"),
            Fault(seat, (2, None), "crash", f"cannot run {PRIVATE_FOLDER}/my bots/ant: exited"),
        ]
        record.sat_out.append(SitOut(seat, (2, None)))


def store_contest(folder, stop_after=None):
    return store_played(folder, PLAN, tamper=plant_faults, stop_after=stop_after)


def games_in(page):
    """The replays in a page's text, by number."""
    found = re.findall(r'<script class="game" type="application/json">(.*?)</script>', page)
    return {game["game"]: game for game in map(json.loads, found)}


def data_in(page):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page)[1])


def card(page, title):
    return page.locator("main > section:visible .card", has=page.get_by_role("heading", name=title))


def position(page):
    return int(page.locator("#scrubber").input_value())


def in_sight(locator):
    """Whether its top and its bottom are on the screen, with nothing over them."""
    return locator.evaluate(
        """node => {
            const { left, top, bottom } = node.getBoundingClientRect();
            return [top + 3, bottom - 3].every(y => node.contains(document.elementFromPoint(left + 9, y)));
        }"""
    )


def assert_sound(page, fragment):
    """The view fits the screen, has drawn its charts, and shows no slip of a script."""
    go(page, fragment)
    text = page.locator("main").inner_text()
    assert text.strip(), fragment
    assert not re.search(SLIPS, text), fragment
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), fragment
    assert page.locator("section:visible .chart:visible:empty").count() == 0, fragment
    return text


def go(page, fragment):
    """Change the address, and wait until the page has drawn it."""
    page.evaluate(GO, f"#{fragment}")


def cells(locator):
    """A table's body as rows of the texts that are not empty."""
    texts = locator.locator("tbody tr").evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.textContent))"
    )
    return [[" ".join(text.split()) for text in row if text] for row in texts]
