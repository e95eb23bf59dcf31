"""The site behind nginx with TLS, set up as its page of the docs says."""

import http.cookiejar
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from arena.paths import PACKAGE
from tests.contest import wait_until
from tests.site.bots import bidder, write_roster
from tests.site.running import lacking

pytestmark = pytest.mark.slow


def documented_server(port, site_port, folder):
    page = (PACKAGE.parent / "docs/organisers/site-hosting.md").read_text()
    server = re.search(r"```nginx\n(.*?)```", page, re.DOTALL)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{site_port}")
    server = server.replace("/etc/letsencrypt/live/arena.example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid;"
    return f"{alone} events {{}} http {{ access_log off; {scratch} {server} }}"


def test_a_team_joins_and_pushes_over_tls(site, arena, tmp_path):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        lacking("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, certificate = f"https://127.0.0.1:{port}", tmp_path / "fullchain.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=arena"
    subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)

    (team,) = site.add_teams("Ada")
    assert "SECURE_SSL_REDIRECT" in arena("site", "check", site.home, status=1).stdout
    site.start("--roster", write_roster(tmp_path, {"url": url}))
    assert "no issues" in arena("site", "check", site.home).stdout
    (tmp_path / "nginx.conf").write_text(documented_server(port, site.port, tmp_path))

    def listening():
        with suppress(OSError), closing(socket.create_connection(("127.0.0.1", port))):
            return True

    with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            wait_until(listening, 60)
            cookies = http.cookiejar.CookieJar()
            tls = HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
            browser = build_opener(ProxyHandler({}), tls, HTTPCookieProcessor(cookies))
            with browser.open(site.add_teams("Bob")[0]["link"]) as page:
                form = {"csrfmiddlewaretoken": re.search(r'token" value="(\w+)', page.read().decode())[1]}
            form |= dict.fromkeys(("new_password1", "new_password2"), "seven tall letters")
            with browser.open(Request(page.url, urlencode(form).encode(), {"Origin": url})) as home:
                assert home.url == f"{url}/team"
                assert home.headers["Strict-Transport-Security"] == "max-age=2592000"
            assert [cookie.secure for cookie in cookies] == [True, True]

            (tmp_path / "bot.py").write_bytes(bidder())
            trusting = os.environ | {"SSL_CERT_FILE": str(certificate), "ARENA_TOKEN": team["token"]}
            arena("push", "bot.py", "--site", url, env=trusting)
            assert (
                f"Use --site {url}"
                in arena("push", "bot.py", "--site", site.url, env=trusting, status=2).stderr
            )
        finally:
            proxy.terminate()
