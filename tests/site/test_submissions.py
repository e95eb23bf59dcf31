import errno
import os
from dataclasses import replace

import pytest
from django.conf import settings

from arena.config.roster import Tournament
from arena.errors import MachineError
from arena.site.ladder import checking
from arena.site.ladder.checking import Checker
from arena.site.models import Version
from arena.site.roster import site_roster
from arena.site.submissions import conclude, receive
from tests.site.bots import BROKEN, bidder, zipped
from tests.site.world import ADA, BOB, EVE, accepted, file, soon, team


def upload(world, content, name="bot.py", who=ADA):
    return world.api(who).post("/api/submissions", {"file": file(content, name)})


def state(world, number, who=ADA):
    return world.api(who).get(f"/api/submissions/{number}").json()


def test_a_version_that_fails_never_displaces_the_one_that_plays(world):
    sent = upload(world, BROKEN)
    assert (sent.status_code, sent.json()["status"], sent.json()["version"]) == (202, "queued", 2)
    assert Checker("checker").step()
    failed = state(world, sent.json()["id"])
    assert failed["status"] == "rejected" and "no bot here" in failed["log"]
    assert state(world, world.upload)["status"] == "active"
    assert world.api(ADA).get(f"/api/submissions/{failed['id']}/file").getvalue() == BROKEN
    assert world.client(ADA).post(f"/versions/{failed['id']}/return").status_code == 400


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bot.zip", zipped({"../escape.py": "1"}), "leads outside"),
        ("notes.txt", b"https://localhost/bot.git", "what language"),
        ("bot.zip", zipped({"bot.yml": "game: crossword\nrun: python3 b.py", "b.py": ""}), "crossword"),
    ],
    ids=("escape", "address", "other game"),
)
def test_what_is_no_bot_is_rejected_with_the_cause(name, content, cause, world):
    number = upload(world, content, name).json()["id"]
    Checker("checker").step()
    found = state(world, number)
    assert found["status"] == "rejected" and cause in found["log"]
    assert os.environ["ARENA_CACHE"] not in found["log"] and "roster" not in found["log"]
    assert "`" not in world.client(ADA).get(f"/versions/{number}").text


def test_the_latest_choice_plays_in_whatever_order_checks_end(world):
    second, third = (receive(team(ADA), file(bidder(bid))) for bid in (2, 3))
    conclude(third, True, "")
    conclude(second, True, "")
    assert [state(world, n)["status"] for n in (world.upload, second.pk, third.pk)] == [
        "replaced",
        "replaced",
        "active",
    ]

    fourth = receive(team(ADA), file(bidder(4)))
    world.client(ADA).post(f"/versions/{world.upload}/return")
    conclude(fourth, True, "")
    assert team(ADA).active_id == world.upload


def test_only_bytes_within_the_limits_are_taken(world, options):
    api = world.api(ADA)
    for form in ({"file": "/etc/passwd"}, {"url": "https://localhost/bot.zip"}, {"file": file(b"")}):
        refused = api.post("/api/submissions", form)
        assert refused.status_code == 400 and refused.json()["error"]
    assert api.post("/api/submissions", "x", "multipart/form-data").json()["error"]
    with options(upload_size=1024, uploads_per_day=2):
        assert [upload(world, b"#" * size).status_code for size in (1025, 1 << 20, 1024, 1)] == [
            413,
            413,
            202,
            429,
        ]
        assert upload(world, b"#", who=BOB).status_code == 202
        Version.objects.filter(pk=world.upload).update(arrived=soon(hours=-24))
        assert upload(world, b"#").status_code == 202
    assert team(ADA).versions.count() == 3


def test_an_upload_that_cannot_be_stored_is_not_accepted(world, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert upload(world, bidder(7)).status_code == 503
    assert team(ADA).versions.count() == 1 and not list(settings.HOME.scratch.iterdir())


def test_teams_take_turns_in_the_queue(world, monkeypatch):
    order = []
    monkeypatch.setattr(checking, "_check", lambda version: (order.append(str(version)), (True, ""))[1])
    for name in (BOB, BOB, BOB, EVE, EVE):
        receive(team(name), file(bidder()))
    while Checker("checker").step():
        pass
    assert order == ["Bob v2", "Eve v1", "Bob v3", "Eve v2", "Bob v4"]


def test_one_team_holds_at_most_one_checker(world):
    accepted(BOB, state=Version.State.CHECKING, duty="the other")
    receive(team(BOB), file(bidder()))
    assert not Checker("checker").step()


def test_a_table_of_all_is_checked_at_the_ladders_size(world, monkeypatch):
    roster = replace(site_roster(), tournaments=(Tournament(settings={"rounds": (1,)}),))
    monkeypatch.setattr(checking, "site_roster", lambda: roster)
    number = upload(world, bidder(), who=EVE).json()["id"]
    Checker("checker").step()
    found = state(world, number, EVE)
    assert found["status"] == "active" and "the roster's 4 players" in found["log"]


def test_a_failure_of_the_machine_rejects_nothing(world, monkeypatch):
    def fail(*arguments):
        raise MachineError("cannot fork")

    number, checker = upload(world, bidder()).json()["id"], Checker("checker")
    monkeypatch.setattr(checking, "check_bot", fail)
    with pytest.raises(MachineError):
        checker.step()
    assert not checker.step()
    assert state(world, number)["status"] == "queued"
