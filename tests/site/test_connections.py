"""The web server with no proxy in front of it, among slow and silent clients."""

import http.client
import re
import resource
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest

from arena.site.web_server import PROCESSES, THREADS
from tests.contest import wait_until
from tests.site.bots import bidder, write_roster
from tests.site.running import RunningSite

pytestmark = pytest.mark.slow

HALF_A_HEADER = b"GET / HTTP/1.1\r\nHost: 127.0"
HALF_A_BODY = b"POST /api/submissions HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9000\r\n\r\nbegun"


def connected(site, stack, sent):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
    connection.sendall(sent)
    return connection


def test_pages_answer_among_more_stalled_clients_than_there_is_room_for(site, tmp_path):
    site.limits = {resource.RLIMIT_NOFILE: 256}  # so each process has room for 64
    site.start("--roster", write_roster(tmp_path))
    with ExitStack() as stack:
        for sent in (HALF_A_HEADER, HALF_A_BODY) * 250:
            connected(site, stack, sent)
        assert [site.get(path).status for path in ("/", "/rules", "/api/ladder")] == [200] * 3
    wait_until(lambda: "to /api/submissions was cut off at 5 bytes" in site.said())


def test_an_upload_counts_from_its_last_byte_and_a_refusal_is_logged(site, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"uploads_per_day": 100}))
    token = site.add_teams("Ada")[0]["token"]
    body = (
        b'--e\r\nContent-Disposition: form-data; name="file"; filename="b.py"\r\n\r\n%b\r\n--e--\r\n'
        % bidder()
    )
    whole = (
        f"POST /api/submissions HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: multipart/form-data; boundary=e\r\nContent-Length: {len(body)}\r\n\r\n"
    ).encode() + body
    with ExitStack() as stack:
        database = stack.enter_context(closing(sqlite3.connect(site.home / "site.sqlite", timeout=60)))
        late = connected(site, stack, whole[:-1])
        # Every thread waits for the database, so the last uploads get one only after the deadline.
        database.execute("BEGIN IMMEDIATE")
        in_time = [connected(site, stack, whole) for _ in range(PROCESSES * THREADS + 4)]
        time.sleep(5)
        database.execute("UPDATE site_contest SET deadline = ?", (f"{datetime.now(UTC):%F %T.%f}",))
        database.commit()
        late.sendall(whole[-1:])
        assert [each.recv(12)[9:] for each in (late, *in_time)] == [b"403"] + [b"202"] * len(in_time)
    assert re.search(r"refused an upload of Ada at 127.0.0.1, which arrived .*: the deadline", site.said())


def guess(site, forwarded):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("GET", "/sign-in")
        page = connection.getresponse()
        cookie = page.headers["Set-Cookie"].partition(";")[0]
        form = {"csrfmiddlewaretoken": re.search(r'token" value="(\w+)', page.read().decode())[1]}
        headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", "/sign-in", urlencode(form), headers | {"X-Forwarded-For": forwarded})
        return connection.getresponse().status


@pytest.mark.parametrize(("proxy", "from_elsewhere"), [(None, 200), ("127.0.0.2", 429)])
def test_only_the_proxy_is_believed_about_an_address(proxy, from_elsewhere, site, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"url": "http://127.0.0.1", "proxy": proxy}))
    assert [guess(site, f"10.1.1.{n}, 10.2.2.2") for n in range(9)] == [200] * 8 + [429]
    assert guess(site, "10.3.3.3") == from_elsewhere


def test_two_sites_on_one_host_share_no_cookie(site, tmp_path):
    (tmp_path / "other").mkdir()
    other, names = RunningSite(tmp_path / "other"), []
    try:
        for each in (site, other):
            each.start("--roster", write_roster(each.folder))
            with closing(http.client.HTTPConnection("127.0.0.1", each.port, timeout=60)) as connection:
                for path in ("/sign-in", each.said().split(f"link: {each.url}")[1].split()[0]):
                    connection.request("GET", path)
                    (answer := connection.getresponse()).read()
                    names.append(answer.headers["Set-Cookie"].partition("=")[0])
    finally:
        other.stop()
    assert len(set(names)) == 4
