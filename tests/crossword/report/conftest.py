import pytest

from arena.store.reader import Results
from tests.crossword.report.sample import store_league
from tests.report.html.conftest import browser, visit, write_report  # noqa: F401


@pytest.fixture(scope="session")
def league(tmp_path_factory):
    return store_league(tmp_path_factory.mktemp("league"))


@pytest.fixture(scope="session")
def records(league):
    with Results(league) as results:
        return list(results.games())


@pytest.fixture(scope="session")
def report(league, write_report):  # noqa: F811
    return write_report(league)
