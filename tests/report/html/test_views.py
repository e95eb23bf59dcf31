import json
import statistics
from urllib.parse import quote

import pytest

from arena.games.auction.tiles import best_word, word_score
from arena.report.standings import render_standings
from arena.stats.standings import compute_standings
from arena.store.reader import Results
from tests.report.html.sample import (
    GAME_WITH_FAULTS,
    MARKUP,
    NAMES,
    assert_sound,
    card,
    cells,
    go,
    store_contest,
)
from tests.stats.made_up import PAIRS, make_plan, store, store_played

pytestmark = pytest.mark.slow

VIEWS = [
    *("standings", "standings?table=2", "standings?table=3", "about"),
    *("bot", f"bot?name={quote(MARKUP)}&table=3", "bot?name=ant&table=2", "bot?name=__proto__"),
    *("market", "market?table=2", "market?table=3"),
    *(
        "replay",
        f"replay?game={GAME_WITH_FAULTS}&round=1&step=2",
        f"replay?game={GAME_WITH_FAULTS}&step=words",
    ),
]
NONSENSE = [
    "constructor",
    "bot?name=%&table=99",
    "market?table=-1",
    "replay?game=5&round=9&seat=length",
    "replay?game=999",
]
SMALL_PHONE, PROJECTOR = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}


def table_output(folder, format):
    with Results(folder) as results:
        return render_standings(compute_standings(results), format)


def games_of(folder):
    with Results(folder) as results:
        return list(results.games())


@pytest.mark.parametrize(("viewport", "scheme"), [(SMALL_PHONE, "dark"), (PROJECTOR, "light")])
def test_every_view_fits_the_screen_and_keeps_planted_markup_inert(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    for fragment in VIEWS + NONSENSE:
        assert len(assert_sound(page, fragment)) > 50, fragment
        assert page.locator("img, h2 b").count() == 0
    assert page.evaluate("window.planted") is None
    go(page, "standings")
    page.get_by_role("link", name=MARKUP).first.click()
    assert page.locator("#bot-view h2").inner_text() == MARKUP


def test_the_figures_equal_those_of_arena_table(visit, contest):
    page = visit()
    lines = {
        " ".join(line.split()) for line in table_output(contest, "markdown").replace("|", "").splitlines()
    }
    lines = {line.replace("\\", "") for line in lines}
    for table in ("", 0, 1, 2, 3):
        go(page, f"standings?table={table}")
        rows = cells(page.locator(".ranking:visible"))
        assert len(rows) == len(NAMES)
        for rank, bot, *merit, games, total, sevens, spent, faults in rows:
            if table == 3:
                assert any(f"{bot} {merit[-1]}" in line for line in lines)
                merit.pop()
            assert " ".join([rank, bot, games, *merit[:-1], total, merit[-1], sevens, spent, faults]) in lines
    assert {" ".join(row) for row in cells(page.locator("#conduct"))} < lines

    shares = json.loads(table_output(contest, "json"))["tables"][3]["head_to_head"]["share"]
    drawn = card(page, "Head to head").locator(".met").all_text_contents()
    assert drawn == [f"{share * 100:.0f}" for line in shares for share in line if share is not None]


def test_intervals_are_drawn_to_scale(visit, contest):
    page = visit("standings?table=3")
    rows = json.loads(table_output(contest, "json"))["tables"][3]["rows"]
    ends = [row[f"win_share_{end}"] for row in rows for end in ("low", "high")]
    drawn = page.locator(".ranking:visible td:nth-child(4) .interval").evaluate_all(
        """bars => bars.flatMap(bar => {
            const style = getComputedStyle(bar, "::before");
            const [left, width] = [style.left, style.width].map(parseFloat);
            return [left / bar.offsetWidth, (left + width) / bar.offsetWidth];
        })"""
    )
    assert drawn == pytest.approx([(end - min(ends)) / (max(ends) - min(ends)) for end in ends], abs=0.01)


def test_a_heading_sorts_its_column_both_ways(visit):
    ranking = visit().locator(".ranking:visible")
    original = cells(ranking)
    for falling in (True, False):
        ranking.get_by_role("button", name="Spent").click()
        spent = [float(row[-2]) for row in cells(ranking)]
        assert spent == sorted(spent, reverse=falling)
    ranking.get_by_role("button", name="Bot").click()
    assert [row[1] for row in cells(ranking)][-2:] == ["ant", "bee"]
    ranking.get_by_role("button", name="Rank").click()
    assert cells(ranking) == original


def test_a_bots_page_agrees_with_its_games(visit, contest):
    page = visit(f"bot?name={quote(MARKUP)}&table=0")
    seated = [(game, game.seats.index(MARKUP)) for game in games_of(contest) if MARKUP in game.seats]
    rounds = [(played, seat) for game, seat in seated if game.hidden == 4 for played in game.rounds]
    scored = statistics.mean(played.scores[seat] for played, seat in rounds)
    spent = statistics.mean(
        sum(a.price for a in played.auctions if a.winner == seat) for played, seat in rounds
    )
    labels = card(page, "Where its points").locator('g[aria-label="text"] text').all_text_contents()
    shown = [float(label.replace("−", "-")) for label in labels]
    assert shown == pytest.approx([scored, 0, -spent, scored - spent], abs=0.051)

    bids = [
        bid
        for p, seat in rounds
        for a in p.auctions
        if a.letter == "A" and (bid := a.bids(4)[seat]) is not None
    ]
    card(page, "Bids by letter").locator('g[aria-label="bar"] rect').first.hover(
        position={"x": 5, "y": 2}, force=True
    )
    tip = card(page, "Bids by letter").locator('g[aria-label="tip"] text')
    assert f"its mean bid: {statistics.mean(bids) + 1e-9:.1f}" in tip.text_content()

    everywhere = [(played, seat) for game, seat in seated for played in game.rounds]
    assert int(cells(card(page, "Best words"))[0][1]) == max(
        played.scores[seat] for played, seat in everywhere
    )
    losses = [word_score(best_word(PAIRS, p.racks()[seat]) or "") - p.scores[seat] for p, seat in everywhere]
    assert int(cells(card(page, "Words missed"))[0][1]) == max(losses) > 0
    assert "limit 100 ms" in card(page, "Think times").text_content()


def test_a_fault_links_to_its_moment(visit):
    page = visit("bot?name=ant")
    assert "illegal: 1 · crash: 1 · sat out 1 game" in card(page, "Faults").inner_text()
    card(page, "Faults").get_by_role("link").first.click()
    assert MARKUP in page.locator(".incident").inner_text()
    assert "Round 1 of 2, auction 2 of 12" in page.locator("#stage").inner_text()


def test_the_market_shows_mean_prices(visit, contest):
    page = visit("market?table=1")
    sales = [
        a for game in games_of(contest) if game.hidden == 0 for played in game.rounds for a in played.auctions
    ]
    shown = {text[0]: float(text[1:]) for text in page.locator(".price-tiles > div").all_text_contents()}
    means = {a.letter: statistics.mean(b.price for b in sales if b.letter == a.letter) for a in sales}
    assert shown == pytest.approx(means, abs=0.051)


def test_the_theme_follows_the_reader_and_can_be_switched(visit):
    page = visit(color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(paper)
    page.get_by_role("button", name="Light").click()
    light = visit(color_scheme="light").evaluate(paper)
    assert page.evaluate(paper) == light != dark
    page.reload()
    assert page.evaluate(paper) == light
    assert page.get_by_role("button", name="Dark").is_visible()


def test_the_standings_read_without_scripts(visit):
    page = visit(java_script_enabled=False)
    assert page.locator(".ranking:visible").count() == 5
    assert page.get_by_role("heading", name="This run").is_visible()


@pytest.mark.parametrize("kind", ["no games", "one game", "excluded", "one table", "many bots"])
def test_unusual_results_open_in_every_view(visit, write_report, contest, tmp_path, kind):
    short = {"rounds": 1, "hidden": 6}
    folder = {
        "no games": lambda: store(tmp_path, make_plan(NAMES, [{"games": 2}]), []),
        "one game": lambda: store_contest(tmp_path, stop_after=1),
        "excluded": lambda: contest,
        "one table": lambda: store_played(
            tmp_path, make_plan(NAMES[:2], [short | {"games": 2, "hidden": 7}])
        ),
        "many bots": lambda: store_played(
            tmp_path, make_plan(list(map(str, range(40))), [short | {"games": 90}])
        ),
    }[kind]()
    page = visit(path=write_report(folder, exclude=["ant"] * (kind == "excluded")), viewport=SMALL_PHONE)
    for fragment in [*VIEWS, "standings?everyone=1", "replay?game=0&step=words"]:
        assert_sound(page, fragment)
