"""A small contest with something of everything, and markup planted wherever a bot or a roster can."""

from arena.games.auction.record import Fault, SitOut
from tests.stats.made_up import PRIVATE_FOLDER, make_plan, store_played

MARKUP = '</script><img src=x onerror="window.planted=1">{{7*7}}&amp;?#'
NAMES = ["ant", "bee", "__proto__", MARKUP]
GAME_WITH_FAULTS = 5
PLAN = make_plan(
    NAMES,
    [
        *({"tournament": "all-in", "players": 4, "hidden": h, "games": 16, "rounds": 2} for h in (4, 0, 7)),
        {"tournament": "<b>duels</b>", "games": 48, "rounds": 2},
    ],
    house=["bee"],
)


def plant_faults(record):
    if record.game == GAME_WITH_FAULTS:
        seat = record.seats.index("ant")
        record.faults += [
            Fault(seat, 1, 2, "illegal", f"<!--<script>{MARKUP}\x1b[0m\u202e"),
            Fault(seat, 2, None, "crash", f"cannot run {PRIVATE_FOLDER}/my bots/ant: exited"),
        ]
        record.sat_out.append(SitOut(seat, 2, None))


def store_contest(folder, stop_after=None):
    return store_played(folder, PLAN, tamper=plant_faults, stop_after=stop_after)


def go(page, fragment):
    """Change the address, and wait until the page has drawn it."""
    page.evaluate(
        """(fragment) => new Promise((done) => {
            if (location.hash === fragment) return done();
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = fragment;
        })""",
        f"#{fragment}",
    )


def cells(locator):
    """A table's body as rows of the texts that are not empty."""
    texts = locator.locator("tbody tr").evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.textContent))"
    )
    return [[" ".join(text.split()) for text in row if text] for row in texts]
