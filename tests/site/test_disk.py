"""No team can fill the disk."""

import os
import subprocess
import sys

import pytest

from arena.reading.files import MB
from arena.site.ladder.checking import Checker
from arena.site.ladder.playing import Player
from arena.site.ladder.shelves import Cleaner, in_use, shelf_of, shelves
from arena.site.models import Match, Version
from arena.site.submissions import file_of, receive
from tests.site.bots import BROKEN, bidder, zipped
from tests.site.world import ADA, BOB, EVE, accepted, file, team


@pytest.fixture(autouse=True)
def own_cache(world, monkeypatch, tmp_path):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))


def checked(files):
    version = receive(team(EVE), file(zipped(files), "bot.zip"))
    Checker("checker").step()
    return Version.objects.get(pk=version.pk)


def test_a_rejected_version_leaves_nothing_in_the_cache(tmp_path):
    assert checked({"bot.py": BROKEN, "data": bytes(MB)}).status == "rejected"
    assert [path.name for path in (tmp_path / "cache").rglob("*") if path.is_file()] == ["locks"]


@pytest.mark.parametrize("place", [".", "$TMPDIR"])
def test_a_build_is_stopped_at_the_quota(place, options):
    build = f"for n in 1 2 3 4 5 6; do head -c 1000000 /dev/urandom > {place}/$n; done; sleep 100; false"
    with options(quota=4 * MB):
        version = checked({"bot.yml": f"build: {build}\nrun: python3 bot.py", "bot.py": bidder()})
    assert version.status == "rejected" and "more than the quota of 4 MB" in version.log
    assert not shelf_of(version).exists()


def test_the_cache_keeps_what_plays_up_to_its_cap(world, options):
    ada, bob = team(ADA).active, team(BOB).active
    world.client(ADA).post(f"/teams/{bob.team_id}/challenge")
    Player("job").step()
    Cleaner("cache").step()
    assert set(in_use()) == {ada.pk, bob.pk}
    os.utime(shelf_of(bob) / "size", (0, 0))
    with options(cache_size=sum(in_use().values()) - 1):
        Cleaner("cache").step()
    assert set(in_use()) == {ada.pk}

    accepted(ADA, bidder(2))
    locks = str(shelves() / "locks")
    hold = f"import fcntl; fcntl.lockf(f := open({locks!r}), fcntl.LOCK_SH, 1, {ada.pk}); input('.')"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as match:
        match.stdout.read(1)
        Cleaner("cache").step()
        assert set(in_use()) == {ada.pk}
        match.communicate(b"\n")
    Cleaner("cache").step()
    assert not in_use() and not Match.objects.filter(state=Match.State.DROPPED).exists()


def test_a_team_at_its_quota_makes_room_by_discarding(world, options):
    def upload():
        return world.api(ADA).post("/api/submissions", {"file": file(b"#" * 600_000)})

    with options(quota=MB):
        large, twin = (accepted(name, b"1" * 600_000) for name in (ADA, BOB))
        assert upload().status_code == 413 and "Discard some earlier versions" in upload().json()["error"]
        assert world.client(ADA).post(f"/versions/{large.pk}/discard").status_code == 400
        accepted(ADA), accepted(BOB)
        world.client(ADA).post(f"/versions/{large.pk}/discard")
        assert upload().status_code == 202 and file_of(twin).exists()
    assert world.client(ADA).post(f"/versions/{large.pk}/return").status_code == 400
    assert world.api(ADA).get(f"/api/submissions/{large.pk}/file").status_code == 404
    world.client(BOB).post(f"/versions/{twin.pk}/discard")
    assert not file_of(twin).exists()
