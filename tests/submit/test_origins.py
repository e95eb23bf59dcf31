import pytest

from arena.config.bots import Entry
from arena.errors import ArenaError
from arena.packaging.spec import BotSpec
from arena.submit.origins import FILE_NAME, Origin, doubt_about, namesakes, place_of, read_origins
from tests.packaging.projects import write


def origin(place):
    return Origin(place, place.rpartition("/")[2], "c0ffee" if "://" in place else None)


def doubt(tmp_path, entered, new, batch=()):
    """`entered` has, by name, what each bot.yml calls its bot and where it came from."""
    entries = []
    for name, (own, _) in entered.items():
        folder = write(tmp_path / name, {"bot.yml": "run: cat\n" + (f"name: {own}" if own else "")})
        entries.append(Entry(1, name, spec=BotSpec(name, folder=folder)))
    origins = {name: origin(place) for name, (_, place) in entered.items() if place}
    return doubt_about("wizards", origin(new), origins, namesakes("wizards", entries, origins), batch)


GOLF = {"wizards": ("wizards", "/1/golf")}


@pytest.mark.parametrize(
    ("entered", "new"),
    [
        (GOLF | {"hotel": ("wizards", "/1/hotel")}, "/1/hotel"),
        (GOLF | {"hotel": ("wizards", "/1/hotel")}, "/2/renamed"),
        (GOLF | {"hotel": ("wizards", "/1/golf")}, "/1/golf"),  # both were saved to one place
        (GOLF | {"hotel": ("hotel", "/1/hotel")}, "/1/hotel"),  # it has taken the other's name since
        (GOLF | {"hotel": ("hotel", "/1/hotel")}, "/2/hotel"),
        ({"wizards": ("wizards", None), "hotel": ("wizards", None)}, "/1/hotel"),  # entered by hand
        ({"wizards": (None, "/a/wizards"), "hotel": (None, "/b/wizards")}, "/c/wizards"),
    ],
)
def test_a_version_that_could_be_another_teams_is_in_doubt(tmp_path, entered, new):
    assert "or of `hotel`" in doubt(tmp_path, entered, new)


@pytest.mark.parametrize(
    ("entered", "new"),
    [
        (GOLF, "/2/golf-v2"),
        ({"wizards": ("wizards", None)}, "/2/golf"),
        (GOLF | {"hotel": ("wizards", "/1/hotel")}, "/1/golf"),
        (GOLF | {"hotel": ("hotel", "/1/golf")}, "/1/golf"),
        ({"wizards": ("wizards", "/a/bot"), "hotel": ("hotel", "/b/bot")}, "/c/bot"),
    ],
)
def test_one_that_could_be_nobody_elses_is_not(tmp_path, entered, new):
    assert doubt(tmp_path, entered, new) is None


def test_a_newcomer_cannot_take_a_name_from_the_same_batch_or_from_another_repository(tmp_path):
    assert "came from /1/golf" in doubt(tmp_path, GOLF, "/1/alpha", batch=["/1/alpha", "/1/golf"])
    entered = {"wizards": ("wizards", "ssh://host.invalid/golf")}
    assert "came from ssh://host.invalid/golf" in doubt(tmp_path, entered, "ssh://host.invalid/alpha")


def test_a_repository_is_one_place_whatever_its_commit_and_credentials():
    assert place_of("https://ann:token@host.invalid/a.git#v2") == place_of("https://host.invalid/a/")
    assert place_of("https://ann:token@host.invalid/a") == "https://host.invalid/a"


def test_a_damaged_record_is_named(tmp_path):
    with pytest.raises(ArenaError, match=f"{FILE_NAME} is damaged"):
        read_origins(write(tmp_path, {FILE_NAME: "[1"}) / "arena.yml")


@pytest.mark.parametrize(
    ("old", "new", "in_doubt"),
    [
        ("/ann/mybot", "/bob/mybot", True),
        ("/1/ann", "/2/bob", True),
        ("/1/ann", "/2/ann", False),
        ("/ann/mybot", "/ann/mybot", False),
    ],
)
def test_a_name_that_everybody_has_does_not_show_whose_a_bot_is(old, new, in_doubt):
    assert bool(doubt_about("mybot", origin(new), {"mybot": origin(old)}, [], ())) == in_doubt
