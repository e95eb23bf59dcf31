"""The report as a class of 14 reads it, mostly on a phone."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from arena.report.html.page import render_replays
from arena.store.reader import Results
from tests.report.html.classroom import CARELESS, FAMILY, HEBREW, NAMES, RARE_GAME
from tests.report.html.sample import PHONE, assert_sound, card, cells, go, in_sight, position

pytestmark = pytest.mark.slow

BOT = f"bot?name={quote(CARELESS)}"
GAME = f"replay?game={RARE_GAME}"


@pytest.fixture
def report(class_report):
    return class_report


def whole_names(locator):
    """The names that stand there with no part of them hidden by a box around them."""
    texts = locator.evaluate_all(
        """names => names.filter(name => {
            const [own, room] = [name, name.closest("th, .name")].map(e => e.getBoundingClientRect());
            return own.left >= room.left - 1 && own.right <= room.right + 1 && own.bottom <= room.bottom + 1
                && room.right <= innerWidth;
        }).map(name => name.textContent)"""
    )
    return sorted(text.strip("\u2068\u2069") for text in texts)


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 720}])
def test_every_name_is_shown_whole(visit, viewport):
    page = visit(viewport=viewport)
    for place in (".ranking:visible", ".heat-map tbody", "#conduct"):
        assert whole_names(page.locator(f"{place} bdi")) == sorted(NAMES), place
    go(page, GAME)
    assert whole_names(page.locator(".seat .name bdi")) == sorted(NAMES)
    for fragment in (
        "standings?table=2",
        "replay",
        "market",
        "about",
        *(f"bot?name={quote(n)}" for n in NAMES),
    ):
        assert_sound(page, fragment)


@pytest.mark.parametrize(("fragment", "chooser"), [(BOT, "#bot-chooser"), (GAME, "#seat")])
def test_names_in_a_list_differ_within_what_a_phone_shows(visit, fragment, chooser):
    labels = visit(fragment).locator(f"{chooser} option").all_text_contents()
    assert len({label[:20] for label in labels}) == len(labels) >= len(NAMES)
    assert any(FAMILY in label for label in labels)


def test_a_right_to_left_name_does_not_take_the_figure_beside_it(visit):
    page = visit("replay")
    line = page.locator(".games li > span", has_text=HEBREW).first
    name, total = (line.locator(f"bdi:has-text('{HEBREW}'){next}").bounding_box() for next in ("", " + b"))
    assert total["x"] >= name["x"] + name["width"] or total["y"] > name["y"]


def test_a_cell_of_the_heat_map_says_who_met(visit):
    page = visit("standings?table=0", viewport=PHONE)
    first, second = (row[1] for row in cells(page.locator(".ranking:visible"))[:2])
    page.locator(".met").first.click()
    reading = page.inner_text(".reading").translate({0x2068: None, 0x2069: None})
    assert reading.startswith(f"{first} finished above {second} in ")


def test_faults_are_shown_by_cause_and_a_missed_word_says_what_was_named(visit):
    page = visit(f"{BOT}&table=1")
    assert card(page, "Faults").locator("h4").all_inner_texts() == [
        "Illegal bid\n84 times",
        "Illegal word\n42 times",
    ]
    assert "word ZEBRA is not in the rack" in card(page, "Faults").inner_text()
    named = card(page, "Words missed").locator("small.by").all_inner_texts()
    assert {text.split()[0] for text in named} == {"word"}


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("bot?name=nobody", "There is no bot named “nobody”"),
        ("bot?name=", "There is no bot named “”"),
        ("bot?name=ant&table=3", "There is no table “3”"),
        ("market?table=x", "There is no table “x”"),
        (f"{GAME}&round=1&step=99", f"Game {RARE_GAME} has no round “1”, step “99”"),
        (f"{GAME}&round=4", f"Game {RARE_GAME} has no round “4”"),
        (f"{GAME}&turn=4", f"Game {RARE_GAME} has no turn “4”"),
        (f"{GAME}&seat=14", "There is no seat “14”"),
        ("replay?game=twelve", "There is no game “twelve”"),
        ("prices", "no part called “prices”"),
    ],
)
def test_an_address_that_names_nothing_says_so_and_offers_what_there_is(visit, fragment, message):
    page = visit(fragment)
    assert message in page.inner_text("main").translate({0x2068: None, 0x2069: None})
    assert page.locator("main .card:visible").count() == 0
    page.locator(".offers a").first.click()
    expect(page.locator("main .card:visible").first).to_be_visible()


def test_no_box_scrolls_up_and_down_within_the_page(visit):
    page = visit(viewport={"width": 390, "height": 500})
    assert (
        page.locator(".scroll:visible").evaluate_all("all => all.map(e => e.scrollHeight - e.clientHeight)")
        == [0] * 3
    )


@pytest.mark.parametrize("chooser", ["#seat", "#speed"])
def test_the_arrows_step_even_after_a_choice_from_a_list(visit, chooser):
    page = visit(GAME)
    page.focus(chooser)
    page.keyboard.press("ArrowDown")
    chosen = page.input_value(chooser)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.focus(chooser)
        page.keyboard.press(key)
    assert (position(page), page.input_value(chooser)) == (2, chosen)


def test_back_and_reload_return_to_the_readers_place(visit):
    page = visit("standings?table=2", viewport=PHONE)
    link = page.locator("#conduct a").last
    link.scroll_into_view_if_needed()
    page.locator("#conduct .scroll").evaluate("box => box.scrollLeft = 60")
    top = page.evaluate("scrollY")
    link.click()
    expect(page.locator("#bot-view")).to_be_visible()
    assert page.evaluate("scrollY") < 400 < top
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#standings-view")).to_be_visible()
        assert page.evaluate("[scrollY, document.querySelector('#conduct .scroll').scrollLeft]") == [top, 60]


def test_back_returns_to_the_very_moment_that_was_left(visit):
    page = visit(GAME)
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so the address cannot catch up by itself
    page.locator("#scrubber").fill("9")
    page.locator(".seat .name a").first.click()
    expect(page.locator("#bot-view")).to_be_visible()
    page.go_back()
    expect(page.locator("#viewer")).to_be_visible()
    assert position(page) == 9


def test_a_late_write_of_the_moment_does_not_undo_a_new_address(visit):
    page = visit(GAME)
    page.evaluate("jump(3), (location.hash = '#about'), writeAddress()")
    expect(page.locator("#about-view")).to_be_visible()


def test_a_step_just_before_a_reload_is_kept(visit):
    page = visit(GAME)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator("#scrubber").fill("9")
    page.reload()
    assert position(page) == 9
    assert page.evaluate("location.hash").endswith("step=9")


def test_on_a_phone_no_list_on_a_bots_page_hides_its_links(visit):
    page = visit(BOT, viewport={"width": 360, "height": 700})
    hidden = page.locator(".columns .scroll").evaluate_all(
        "all => all.map(e => e.scrollWidth - e.clientWidth)"
    )
    assert set(hidden) == {0}


def test_on_a_phone_the_heat_maps_headings_stay_in_sight(visit):
    page = visit(viewport=PHONE)
    page.locator(".heat-map tbody tr").last.locator("td").nth(-2).evaluate("cell => cell.scrollIntoView()")
    page.evaluate("scrollBy(0, -200)")
    page.wait_for_function("() => document.querySelector('.heat-map thead').style.translate")
    assert in_sight(page.locator(".heat-map thead th").nth(-2))
    assert in_sight(page.locator(".heat-map tbody th").last)


def test_fourteen_seats_have_marks_that_differ_without_colour(visit):
    shapes = visit(GAME).locator(".seat .marker path")
    marks = shapes.evaluate_all(
        "all => all.map(e => e.getAttribute('d') + (e.getAttribute('stroke') == 'none'))"
    )
    assert len(set(marks)) == len(NAMES)


def test_the_heat_map_numbers_bots_by_rank_past_a_house_bot(visit, contest, write_report):
    page = visit(path=write_report(contest))
    ranks = [row[0].split()[0] for row in cells(page.locator(".ranking:visible"))]
    labels = ["H1" if rank == "-" else f"#{rank}" for rank in ranks]
    assert ranks[-1] != "-"
    assert page.locator(".heat-map thead th").all_inner_texts() == labels
    assert page.locator(".heat-map tbody small").all_inner_texts() == labels


def test_on_a_phone_each_faults_link_lands_with_the_fault_in_sight(visit):
    page = visit(BOT, viewport=PHONE)
    examples = card(page, "Faults").locator("li")
    assert examples.count() == 6
    for example in examples.all():
        detail = example.locator("> span").last.inner_text()
        example.get_by_role("link").click()
        assert in_sight(page.locator(".incident", has_text=detail))
        page.go_back()


def test_links_keep_to_the_table_that_they_stand_in(visit):
    page = visit("standings?table=1")
    for place in (".ranking:visible", ".heat-map", ".legend:visible", "nav"):
        links = page.locator(f"{place} a[href^='#bot']").evaluate_all("all => all.map(a => a.hash)")
        assert links, place
        assert all(link.endswith("table=1") for link in links), place
    page.locator(".ranking:visible a").first.click()
    assert "in 14 games" in page.inner_text(".stats")
    go(page, GAME)
    assert page.locator(".seat .name a").first.get_attribute("href").endswith("table=1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_unused_letters_can_be_read(visit, scheme):
    page = visit(f"{GAME}&step=words", color_scheme=scheme)
    style = page.locator(".tile.unused").first.evaluate("tile => ({ ...getComputedStyle(tile) })")

    def luminance(colour):
        channels = (int(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(","))
        return sum(
            w * ((c + 0.055) / 1.055) ** 2.4 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)
        )

    darker, lighter = sorted(luminance(style[part]) + 0.05 for part in ("color", "backgroundColor"))
    assert (style["opacity"], style["backgroundImage"]) == ("1", "none")
    assert lighter / darker >= 4.5  # WCAG's least contrast for text


def test_what_rounds_to_zero_has_no_sign(visit):
    shown = visit().evaluate("[-0.04, -0, 0.04, 0.06, -0.06].map(number => signed(number))")
    assert shown == ["0.0", "0.0", "0.0", "+0.1", "−0.1"]


def test_a_page_of_replays_alone_lists_and_shows_them(visit, classroom, tmp_path):
    with Results(classroom) as results:
        table, records = results.plan.tables[1], [results.game(RARE_GAME), results.game(RARE_GAME + 1)]
        text = render_replays(table.game, table, records, results.equipment, "Match 1")
    (tmp_path / "match.html").write_text(text)
    page = visit(path=tmp_path / "match.html", viewport=PHONE)
    page.get_by_role("link", name=f"Game {RARE_GAME}").click()
    expect(page.locator("#viewer")).to_be_visible()
    page.keyboard.press("ArrowRight")
    assert page.locator(".incident").all_inner_texts() == ["illegal"]
    assert page.locator("main a[href^='#bot'], main a[href^='#standings']").count() == 0
    assert "no part called" in assert_sound(page, "standings")


def test_a_page_of_one_game_opens_at_a_fault_and_leaves_the_list_to_its_home(browser, classroom, tmp_path):
    with Results(classroom) as results:
        table, record = results.plan.tables[1], results.game(RARE_GAME)
        text = render_replays(
            table.game, table, [record], results.equipment, "", "bee", ("Match", "match.html")
        )
    (tmp_path / "game.html").write_text(text)
    (tmp_path / "match.html").write_text("<h1>All of the match</h1>")
    fault = [fault.kind for fault in record.faults].index("timeout")
    with browser.new_page(viewport=PHONE) as page:
        page.goto(f"{(tmp_path / 'game.html').as_uri()}#{GAME}&fault={fault}")
        assert in_sight(page.locator(".pointed-at .incident", has_text="no reply in 100 ms"))
        page.get_by_role("link", name="All games").click()
        expect(page.locator("h1")).to_have_text("All of the match")
