from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from arena.games.auction.engine import verdicts
from arena.store.reader import Results
from tests.report.html.sample import GAME_WITH_FAULTS, MARKUP, position

pytestmark = pytest.mark.slow

GAME = f"replay?game={GAME_WITH_FAULTS}"
MOMENTS = 2 * (1 + 12 + 1)


@pytest.fixture(scope="module")
def record(contest):
    with Results(contest) as results:
        return results.game(GAME_WITH_FAULTS)


def board(page):
    """Each part of the seats' rows, as a list by seat."""
    rows = page.locator(".seat:not(.labels)").evaluate_all(
        """rows => rows.map(row => ({
            name: row.querySelector(".name").textContent,
            rack: [...row.querySelector(".holding").textContent].sort().join(""),
            bid: row.querySelector(".bid") && Number(row.querySelector(".bid").textContent),
            move: row.querySelector(".move").textContent,
            verdicts: [...row.querySelectorAll(".verdict")].map(each => each.textContent),
            points: Number(row.querySelector(".points").textContent),
            won: row.matches(".winner"),
        }))"""
    )
    return {part: [row[part] for row in rows] for part in rows[0]}


def test_the_keyboard_steps_through_the_whole_game_as_it_was_played(visit, record):
    page = visit(GAME)
    points = [100] * 4
    for played in record.rounds:
        assert (board(page)["rack"], board(page)["name"]) == (played.concealed, record.seats)
        for sold, auction in enumerate(played.auctions, start=1):
            page.keyboard.press("ArrowRight")
            points[auction.winner] -= auction.price
            shown = board(page)
            assert (shown["rack"], shown["bid"], shown["points"]) == (
                played.racks(sold),
                auction.bids(4),
                points,
            )
            assert shown["won"].index(True) == auction.winner
            assert f"gets {auction.letter} for {auction.price or 'nothing'}" in page.inner_text("#stage")
        page.keyboard.press("ArrowRight")
        shown, points = board(page), list(played.totals)
        assert (shown["points"], shown["rack"]) == (points, played.racks())
        for move, word, score in zip(shown["move"], played.words, played.scores, strict=True):
            assert move.startswith(f"{word or 'no word'} +{score}")
        page.keyboard.press("ArrowRight")
    assert position(page) == MOMENTS - 1
    assert board(page)["won"] == [total == max(points) for total in points]
    assert page.locator('#totals g[aria-label="line"] path').count() == 4


def test_keys_buttons_the_scrubber_and_the_chart_all_move_the_game(visit):
    page = visit(GAME)
    for key, expected in [
        ("End", 27),
        ("Shift+ArrowLeft", 14),
        ("ArrowLeft", 13),
        ("Home", 0),
        ("ArrowLeft", 0),
    ]:
        page.keyboard.press(key)
        assert position(page) == expected
    for button, expected in [("next", 1), ("next-landmark", 14), ("previous", 13), ("previous-landmark", 0)]:
        page.click(f"#{button}")
        assert position(page) == expected
    page.locator("#scrubber").fill("20")
    assert "Round 2 of 2, auction 6 of 12" in page.inner_text("#stage")
    page.keyboard.press("ArrowRight")
    assert position(page) == 21
    page.locator(".sales a").first.click()
    expect(page.locator("#scrubber")).to_have_value("15")
    page.locator("#totals svg").click(position={"x": 5, "y": 50})
    assert position(page) == 0


def test_playing_runs_to_the_end_and_can_be_paused(visit):
    page = visit(GAME)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.keyboard.press("Space")
    page.clock.run_for(2500)
    page.keyboard.press("Space")
    page.clock.run_for(10_000)
    assert position(page) == 3
    page.click("#play")
    page.clock.run_for(60_000)
    assert (position(page), page.get_attribute("#play", "aria-pressed")) == (MOMENTS - 1, "false")


def test_the_address_opens_the_same_moment_from_the_same_seat(visit):
    page = visit(GAME)
    page.select_option("#seat", "2")
    page.locator("#scrubber").fill("17")
    page.wait_for_url("**/*round=2&step=3&seat=2")
    again = visit(page.url.partition("#")[2])
    assert (board(again), position(again)) == (board(page), 17)


def test_a_seat_sees_no_rivals_names_concealed_letters_words_or_faults(visit, record):
    seat = record.seats.index("bee")
    page = visit(f"{GAME}&round=2&step=words&seat={seat}")
    played, shown = record.rounds[1], board(page)
    for rival in set(range(4)) - {seat}:
        bought = "".join(sorted(a.letter for a in played.auctions if a.winner == rival))
        assert (shown["name"][rival], shown["rack"][rival]) == (f"Seat {rival}", bought)
        assert shown["move"][rival] == f"+{played.scores[rival]}"
    assert (shown["rack"][seat], shown["points"]) == (played.racks()[seat], played.totals)
    assert page.locator(".tile.face-down").count() == 3 * 4
    assert page.locator(".incident").count() == 0
    assert MARKUP not in page.inner_text("#scene")
    page.select_option("#seat", "")
    assert "cannot run [path]: exited" in page.locator(".incident").first.inner_text()


def test_each_verdict_stands_under_its_own_bid(visit, write_report, contest, record, monkeypatch):
    def numbered(record, seat, _lexicon):
        """Advice that tells which bid it is for. tests/cli/test_report.py runs the real engines."""
        bids = [
            SimpleNamespace(
                advice=1000 * seat + 100 * number + place,
                cost=seat / 2,
                champion_advice=seat,
                champion_cost=place,
            )
            for number, played in enumerate(record.rounds, start=1)
            for place, auction in enumerate(played.auctions, start=1)
            if seat in auction.bidders
        ]
        return SimpleNamespace(bids=bids)

    monkeypatch.setattr(verdicts, "review_game", numbered)
    page = visit(f"{GAME}&round=2&step=5", write_report(contest, games=[GAME_WITH_FAULTS], verdicts=True))
    kibitzers = ["205", "1205, lost 0.5", "2205, lost 1.0", "3205, lost 1.5"]
    expected = [[f"kibitzer {text}", f"champion {seat}, lost 5.0"] for seat, text in enumerate(kibitzers)]
    bidders = record.rounds[1].auctions[4].bidders
    assert board(page)["verdicts"] == [
        texts if seat in bidders else [] for seat, texts in enumerate(expected)
    ]
    page.select_option("#seat", str(bidders[0]))
    assert list(filter(None, board(page)["verdicts"])) == [expected[bidders[0]]]


def test_the_chart_of_large_totals_shows_their_changes_and_whole_labels(visit, arena, write_report, tmp_path):
    roster = "start_points: 500000\nbots: [hunter, face-value]\ntournaments: [{games: 2, rounds: 3}]\nseed: 1"
    (tmp_path / "arena.yml").write_text(roster)
    arena("run", tmp_path / "arena.yml", "--out", tmp_path / "out")
    page = visit("replay?game=0", write_report(tmp_path / "out", games=[0]))
    labels = page.locator('#totals g[aria-label="y-axis tick label"] text').all()
    assert labels and all(499_000 < int(label.text_content().replace(",", "")) < 501_000 for label in labels)
    assert min(label.bounding_box()["x"] for label in labels) >= page.locator("#totals").bounding_box()["x"]
