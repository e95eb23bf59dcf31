from collections import Counter
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from arena.games.crossword.moves import Play
from arena.games.crossword.report.part import CrosswordReport
from arena.games.crossword.tiles import as_rack, as_tiles, full_bag, without
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.store.reader import Results
from tests.crossword.playing import ODD_BOARD, respelled
from tests.crossword.report.sample import DETAIL, EXCHANGE_TURN, FAULT_TURN, NAMES, PASSED_OUT, store_league
from tests.report.html.sample import PHONE, assert_sound, card, cells, go, in_sight, position

pytestmark = pytest.mark.slow

SCENE = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const letter = (tile) =>
        !tile ? "." : tile.matches(".blank") ? tile.textContent.toLowerCase() : tile.textContent;
    const held = (tile) => tile.matches(".face-down") ? "#" : tile.textContent || "?";
    const rack = (row) => [...row.querySelectorAll(".tile:not(.empty)")].map(held).sort().join("");
    return {
        board: all(".square", (square) => letter(square.querySelector(".tile"))).join(""),
        fresh: all(".square .placed", letter).join(""),
        racks: all(".player", rack),
        totals: all(".player .total", (total) => Number(total.textContent.replace("−", "-"))),
        unseen: [...document.querySelector(".unseen").textContent].sort().join(""),
        text: document.getElementById("scene").textContent,
    };
}"""


def cross_words(board, play):
    down = board.grid.down
    runs = (
        board.run(row * down + column, down if play.across else 1, c) for row, column, c in play.squares()
    )
    return [word for _, word in runs if len(word) > 1]


@pytest.mark.parametrize("number", [0, PASSED_OUT, 2])
def test_the_keyboard_steps_through_a_whole_game_as_it_was_played(visit, records, number):
    page, record = visit(f"replay?game={number}"), records[number]
    assert page.evaluate(SCENE)["racks"] == [turn.rack for turn in record.turns[:2]]
    for played, (seat, rack, move) in enumerate(record.turns, start=1):
        page.keyboard.press("ArrowRight")
        shown, board = page.evaluate(SCENE), record.board(played)
        assert (shown["board"], shown["totals"]) == ("".join(board.rows), record.totals_after(played))
        assert shown["racks"][seat] == rack
        assert shown["racks"][1 - seat] == next(
            (t.rack for t in record.turns[played:]), record.left[1 - seat]
        )
        assert shown["fresh"] == (move.placed.replace(".", "") if isinstance(move, Play) else "")
        if isinstance(move, Play) and (others := cross_words(board, move)):
            assert f"Also makes {', '.join(others)}." in shown["text"]
    page.keyboard.press("ArrowRight")
    shown = page.evaluate(SCENE)
    assert (shown["totals"], shown["racks"]) == (record.totals, record.left)
    assert shown["unseen"] == as_rack(
        without(full_bag(USUAL), as_tiles(shown["board"]) + "".join(record.left))
    )
    assert ("six turns" if number == PASSED_OUT else "Goes out") in shown["text"]


@pytest.mark.parametrize("rows", [BOARDS["super"], ODD_BOARD], ids=len)
def test_the_viewer_follows_other_rules_on_a_phone(visit, write_report, tmp_path, rows):
    rules = HouseRules(TILE_SETS["catalan"], rows, 30)
    league = store_league(tmp_path, lexicon=respelled(rules, 3))
    with Results(league) as results:
        record = results.game(2)
    page = visit("replay?game=2", write_report(league), viewport=PHONE)
    for played in range(1, len(record.turns) + 1):
        page.keyboard.press("ArrowRight")
        shown, squares = page.evaluate(SCENE), "".join(record.board(played).rows)
        assert shown["board"] == rules.tiles.written(squares).replace("[", "").replace("]", "")
        bag = max(0, len(full_bag(rules)) - len(as_tiles(squares)) - 14)
        assert f"{bag} in the bag" in shown["text"] and page.locator(".player .tile").count() == 14
    assert page.locator("#scene .square.quadruple-word").count() == "".join(rows).count("Q")
    assert page.locator("#scene .square").count() == len(rows) ** 2
    assert in_sight(page.locator("#scene .board"))
    assert "earns 30 more" in assert_sound(page, "about")
    assert_sound(page, "words")


def test_each_turn_has_an_address_and_the_sheet_and_shift_go_to_turns(visit, records):
    page = visit("replay?game=2")
    page.locator(".sheet > a").nth(6).click()
    page.wait_for_url("**/*replay?game=2&turn=7")
    assert visit("replay?game=2&turn=7").evaluate(SCENE) == page.evaluate(SCENE)
    page.keyboard.press("End")
    page.wait_for_url("**/*turn=end")
    game, turn = next(
        (r, n) for r in records for n, t in enumerate(r.turns, 1) if t.score and t.move.is_bingo
    )
    go(page, f"replay?game={game.game}")
    page.keyboard.press("Shift+ArrowRight")
    assert position(page) == turn
    assert "has no turn" in assert_sound(page, "replay?game=2&turn=99")


def test_a_seat_sees_no_rivals_name_rack_exchange_or_fault(visit, records):
    record = records[0]
    exchanged = record.turns[EXCHANGE_TURN - 1].move.tiles
    page = visit(f"replay?game=0&turn={FAULT_TURN}")
    assert all(secret in page.evaluate(SCENE)["text"] for secret in (DETAIL, f"exchange {exchanged}"))
    for seat, secret in enumerate([DETAIL, f"exchange {exchanged}"]):
        page.select_option("#seat", str(seat))
        shown = page.evaluate(SCENE)
        racks = [turn.rack for turn in record.turns if turn.seat != seat and len(turn.rack) == 7]
        to_come = str(record.turns[FAULT_TURN + 1].move)
        assert not [
            text for text in (secret, record.seats[1 - seat], to_come, *racks) if text in shown["text"]
        ]
        assert shown["racks"][1 - seat] == "#" * 7
        assert Counter(shown["unseen"] + shown["racks"][seat] + as_tiles(shown["board"])) == Counter(
            full_bag(USUAL)
        )
    assert "exchange 3" in shown["text"]


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), ({"width": 1280, "height": 720}, "light")])
def test_every_view_fits_and_a_faults_link_lands_on_it(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    turns = (f"replay?game={PASSED_OUT}&turn={turn}" for turn in (0, 1, 5, "end"))
    for fragment in (
        "standings",
        "words",
        "replay",
        "about",
        *turns,
        *(f"bot?name={quote(n)}" for n in NAMES),
    ):
        assert "There is no" not in assert_sound(page, fragment)
    go(page, "replay?game=2&turn=9")
    assert in_sight(page.locator("#scene .board"))
    go(page, f"bot?name={quote(NAMES[1])}")
    assert "Illegal move" in card(page, "Faults").inner_text()
    card(page, "Faults").get_by_role("link").click()
    assert in_sight(page.locator(".incident", has_text=DETAIL))


def test_a_bots_page_agrees_with_its_games_and_links_to_its_best_play(visit, records):
    page = visit(f"bot?name={quote(NAMES[0])}")
    scores = [turn.score for game in records for turn in game.turns if game.seats[turn.seat] == NAMES[0]]
    assert cells(card(page, "Its style"))[0][:2] == ["Points a turn", f"{sum(scores) / len(scores):.1f}"]
    card(page, "Best plays").get_by_role("link").first.click()
    expect(page.locator(".square .score")).to_have_text(str(max(scores)))


def test_a_verdict_can_be_put_on_the_board_and_is_its_own_seats_alone(
    visit, league, records, write_report, monkeypatch
):
    def verdicts(_part, record, _lexicon):
        """A mistake in the first turn alone. test_verdicts.py runs the real one."""
        return [
            {"best": "H8 AX", "score": 18, "loss": 7.5, "kind": "leave"},
            *({"loss": 0} for _ in record.turns[1:]),
        ]

    monkeypatch.setattr(CrosswordReport, "verdicts", verdicts)
    page = visit("replay?game=2&turn=1", write_report(league, games=[2], verdicts=True))
    assert cells(card(page, "costliest")) == [["Turn 1", str(records[2].turns[0].move), "H8 AX", "7.5"]]
    page.keyboard.press("b")
    assert page.locator(".square:has(.tile)").evaluate_all("all => all.map(s => s.dataset.square)") == [
        "H8",
        "H9",
    ]
    for key in ("ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.evaluate(SCENE)["board"] == "".join(records[2].board(1).rows)
    page.select_option("#seat", "1")
    assert "H8 AX" not in page.evaluate(SCENE)["text"]
    go(page, f"bot?name={quote(records[2].seats[0])}")
    assert cells(card(page, "Its costliest turns"))[0][1:3] == ["H8 AX", "7.5"]
