import pytest

from tests.run.formats import CUP, SWISS, contest_in, numbered

pytestmark = pytest.mark.slow

NAME = "<i>a long name</i> & " + "w" * 70


def test_a_bracket_leads_to_the_winner_and_fits_a_phone(visit, write_report, tmp_path):
    bots = [*numbered(1, 2, 3), numbered(4)[0] | {"name": NAME}]
    contest = contest_in(tmp_path, bots, SWISS, CUP).run()
    assert max(map(len, contest.stdout.splitlines())) <= 100
    page = visit(path=write_report(contest.out), viewport={"width": 360, "height": 800})
    bracket = page.locator(".bracket:visible")
    assert bracket.locator("h3").all_inner_texts() == ["Semi-final", "Final"]
    assert bracket.locator(".match-winner a").all_inner_texts() == [NAME, "b3", NAME]
    upper, lower, final = (match.bounding_box() for match in bracket.locator("li").all())
    assert final["y"] + final["height"] / 2 == pytest.approx(lower["y"], abs=1) and upper["x"] < final["x"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="open", exact=True).click()
    page.get_by_text("Stage 3").click()
    assert page.locator(".match:visible").count() == 2
