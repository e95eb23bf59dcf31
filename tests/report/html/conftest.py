import os
import shutil
from contextlib import ExitStack

import pytest

from arena.report.html.page import ReportOptions, render_report
from arena.store.reader import Results
from tests.report.html.classroom import store_classroom
from tests.report.html.sample import GAME_WITH_FAULTS, store_contest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_browser(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {names[0]} is on the PATH")
    return found


# Playwright keeps an event loop running, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    chromium = find_browser("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def contest(tmp_path_factory):
    return store_contest(tmp_path_factory.mktemp("contest"))


@pytest.fixture(scope="session")
def write_report(tmp_path_factory):
    def write(folder, **options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        with Results(folder) as results:
            path.write_text("".join(render_report(results, ReportOptions(**options))), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def report(contest, write_report):
    return write_report(contest, games=[GAME_WITH_FAULTS])


@pytest.fixture(scope="session")
def classroom(tmp_path_factory):
    return store_classroom(tmp_path_factory.mktemp("classroom"))


@pytest.fixture(scope="session")
def class_report(classroom, write_report):
    return write_report(classroom)


@pytest.fixture
def visit(browser, report):
    """Opens a report. The test fails if the page logs anything, throws, or asks for any other file."""
    complaints = []
    with ExitStack() as pages:

        def open_page(fragment="", path=report, **settings):
            page = pages.enter_context(browser.new_context(**settings)).new_page()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error.stack))
            page.on("request", lambda request: request.url == path.as_uri() or complaints.append(request.url))
            page.goto(f"{path.as_uri()}#{fragment}")
            return page

        yield open_page
    assert complaints == []
