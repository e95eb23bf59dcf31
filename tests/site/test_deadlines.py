from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.utils import timezone

from arena.config.site import read_moment
from arena.site.ladder import final
from arena.site.models import Contest
from arena.site.moments import moment_as_typed
from arena.site.refusals import Refusal
from arena.site.submissions import conclude, receive
from tests.site.bots import bidder
from tests.site.world import ADA, BOB, EVE, accepted, file, set_contest, soon, team


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2027-03-01 17:00 Europe/London", "2027-03-01 17:00"),
        ("2027-03-28 17:00 europe/london", "2027-03-28 16:00"),
        ("2027-03-14 9:30 America/New York", "2027-03-14 13:30"),
        ("2027-01-01 00:00:30 Australia/Sydney", "2026-12-31 13:00:30"),
        ("2027-10-31T01:30:00+01:00", "2027-10-31 00:30"),
        ("2027-10-31 01:30 -0330", "2027-10-31 05:00"),
        ("2027-10-31T01:30Z", "2027-10-31 01:30"),
    ],
)
def test_a_deadline_is_one_instant(typed, utc):
    assert read_moment(typed).astimezone(UTC) == datetime.fromisoformat(f"{utc}Z")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2027-03-01 17:00", "needs a date, a time and a zone"),
        ("01/03/2027 17:00 UTC", "needs a date"),
        ("2027-02-30 17:00 UTC", "day is out of range"),
        ("2027-03-28 01:30 Europe/London", "the clocks skip"),
        ("2027-10-31 01:30 Europe/London", r"comes twice.*01:30\+01:00.*01:30\+00:00"),
        ("2027-07-01 17:00 EST", "unknown time zone"),
        ("2027-07-01 17:00 Europe/Lundon", "Did you mean `Europe/London`"),
    ],
)
def test_a_deadline_in_doubt_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_moment(typed)


@pytest.mark.parametrize("zone", ["Europe/London", "UTC", "+05:30"])
@pytest.mark.parametrize("utc", ["2027-07-01 12:00", "2027-10-31 00:30", "2027-10-31 01:30"])
def test_a_form_reads_back_what_it_shows(zone, utc, options):
    moment = datetime.fromisoformat(f"{utc}Z")
    with options(deadline=read_moment(f"2027-01-01 12:00 {zone}")):
        assert read_moment(moment_as_typed(moment)).timestamp() == moment.timestamp()


def upload(world, who):
    return world.api(who).post("/api/submissions", {"file": file(bidder())}).status_code


def test_the_deadline_freezes_all_but_a_team_with_an_extension(world):
    organiser = world.client("organiser")
    accepted(ADA)
    organiser.post("/organiser/deadline", {"now": ""})
    assert upload(world, ADA) == world.client(ADA).post(f"/versions/{world.upload}/return").status_code == 403
    extend = f"/organiser/teams/{team(BOB).pk}/extend"
    assert organiser.post(extend, {"moment": "2001-01-01 12:00 UTC"}).status_code == 400
    organiser.post(extend, {"moment": moment_as_typed(soon(hours=1))})
    assert (upload(world, ADA), upload(world, BOB)) == (403, 202)
    with pytest.raises(Refusal, match="uploads are open until"):
        final.begin()


def test_an_upload_counts_from_when_it_arrived(world, monkeypatch):
    write = type(settings.HOME).write

    def slowly(*arguments):
        write(*arguments)
        set_contest(deadline=timezone.now())

    monkeypatch.setattr(type(settings.HOME), "write", slowly)
    version = receive(team(EVE), file(bidder()))
    with pytest.raises(Refusal, match="still holds 1 upload"):
        final.begin()
    conclude(version, True, "")
    final.begin()
    assert version.pk in Contest.objects.get().finalists


def test_an_extension_in_the_past_is_refused_and_stays_in_the_form(world):
    organiser, page = world.client("organiser"), f"/organiser/teams/{team(BOB).pk}"
    set_contest(deadline=soon(days=-2))
    typed = moment_as_typed(soon(days=-1))
    for path, referer, moment, cause in (
        (f"{page}/extend", page, typed, "must end in the future"),
        ("/organiser/deadline", "/organiser", "2027-03-01 17:00", "needs a date"),
    ):
        shown = organiser.post(path, {"moment": moment}, headers={"Referer": referer}, follow=True).text
        assert cause in shown and f'value="{moment}"' in shown
    assert team(BOB).extension is None


def test_what_a_team_did_under_an_extension_ends_with_it(world):
    def extend(name, moment):
        world.client("organiser").post(f"/organiser/teams/{team(name).pk}/extend", {"moment": moment})

    in_time = accepted(ADA, bidder(2))
    world.client(ADA).post(f"/versions/{world.upload}/return")
    set_contest(deadline=timezone.now())
    for name in (ADA, EVE):
        extend(name, moment_as_typed(soon(hours=1)))
    world.client(ADA).post(f"/versions/{in_time.pk}/return")
    late, unchecked = accepted(ADA, bidder(3)), receive(team(EVE), file(bidder()))
    assert team(ADA).active == late
    for name in (ADA, EVE):
        extend(name, "")
    conclude(unchecked, True, "")
    assert (team(ADA).active_id, team(EVE).active) == (world.upload, None)
    world.client("organiser").post("/organiser/deadline", {"moment": ""})
    assert (team(ADA).active, team(EVE).active) == (late, unchecked)
