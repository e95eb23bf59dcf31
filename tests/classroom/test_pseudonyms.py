import json
import shutil
import zipfile

import pytest

from arena.store.pseudonyms import FILE_NAME, Pseudonymous
from arena.store.reader import Results
from tests.classroom.small_class import CLUMSY
from tests.cli.in_process import command_line
from tests.stats.made_up import store_totals

SECRETS = ("steady", "Zo", "clumsy", "private-", "last words")


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    return command_line(tmp_path, monkeypatch, capsys)


@pytest.fixture
def aliases(small_class, tmp_path):
    """They turn the roster's order round."""
    shutil.copytree(small_class / "out", tmp_path / "out")
    shutil.copy(small_class / "arena.yml", tmp_path)
    chosen = {"steady": "c-yak", CLUMSY: "a-newt", "face-value": "b-wren"}
    (tmp_path / FILE_NAME).write_text(json.dumps(chosen))
    return chosen


def test_the_games_and_figures_are_the_same_under_other_names(here, aliases, tmp_path):
    with Results(tmp_path / "out") as real, Pseudonymous(tmp_path / "out") as hidden:
        assert hidden.plan.names == sorted(aliases.values())
        for record, seen in zip(real.games(), hidden.games(), strict=True):
            assert [aliases[name] for name in record.seats] == seen.seats == hidden.game(seen.game).seats
        times = {aliases[name]: own.total for name, own in real.think_times().items()}
        assert times == {name: own.total for name, own in hidden.think_times().items()}
    for exclude in ([], ["--exclude", "steady"]):
        expected = here("table", "out", "--format", "csv", *exclude).stdout
        for name, alias in aliases.items():
            expected = expected.replace(name, alias)
        posted = here("table", "out", "--format", "csv", "--pseudonyms", *exclude).stdout
        assert sorted(posted.splitlines()) == sorted(expected.splitlines())


@pytest.mark.slow
def test_a_report_names_nobody_and_a_pack_only_its_own_team(here, aliases, tmp_path):
    here("report", "out", "--pseudonyms")
    here("report", "out", "--out", "open.html")
    assert "private-" in (tmp_path / "open.html").read_text()
    assert not any(
        secret in (tmp_path / "report.html").read_text() for secret in ("steady", "Zoë", *SECRETS[2:])
    )
    here("report", "out", "--pseudonyms", "--show-seed", status=2)

    here("pack", "out", "--pseudonyms")
    with zipfile.ZipFile(tmp_path / "packs/steady.zip") as pack:
        assert "Your pseudonym is c-yak." in pack.read("README.txt").decode()
        everything = b"".join(map(pack.read, pack.namelist()))
    assert b"secret of steady" in everything
    assert not any(secret.encode() in everything for secret in ("Zoë", "Zo\\u00eb", *SECRETS[2:]))
    assert "c-yak" in here("replay", "packs/steady.zip", 0).stdout
    with zipfile.ZipFile(next(tmp_path.glob("packs/*Zo*"))) as pack:
        assert b"last words of clumsy" in pack.read("faults.txt")


def test_they_last_for_a_course_and_another_course_draws_its_own(here, tmp_path):
    names = [f"bot {number}" for number in range(6)]

    def posted(folder, entered):
        store_totals(
            tmp_path / folder,
            entered,
            [{place: int(name[-1]) for place, name in enumerate(entered)}] * len(entered),
        )
        return [
            row["bot"]
            for row in json.loads(
                here("season", folder, "--rank-by", "points", "--pseudonyms", "--format", "json").stdout
            )["rows"]
        ]

    first = posted("ours/week1", names[1:])
    assert posted("ours/week2", names[::-1])[:5] == first
    assert posted("theirs/week1", names[1:]) != first


def test_the_order_of_tied_bots_says_nothing_of_the_rosters(here, tmp_path):
    store_totals(tmp_path / "week", list("abcdefgh"), [dict.fromkeys(range(8), 100)] * 8)
    for command in ("table", "season"):
        lines = here(command, "week", "--pseudonyms", "--format", "csv").stdout.splitlines()
        aliases = json.loads((tmp_path / FILE_NAME).read_text()).values()
        shown = [alias for line in lines for alias in aliases if alias in line.split(",")]
        assert shown[:8] == sorted(aliases)
