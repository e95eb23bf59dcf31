"""A real `arena serve` on loopback, and a client of its API."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from arena.site.home import Home
from tests.contest import ARENA, wait_until

BEGIN_THE_FINAL = """
import sys, pathlib
from arena.site.home import Home
from arena.site.startup import opened
with opened(Home(pathlib.Path(sys.argv[1]))):
    from arena.site.ladder.final import begin
    begin()
"""


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


class Answer(NamedTuple):
    status: int
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class RunningSite:
    def __init__(self, folder, home=None):
        self.folder, self.home = folder, home or folder / "site"
        self.process, self.port, self.environment = None, 0, {}
        self.limits = {}

    def start(self, *arguments):
        self.output = self.folder / "serve.txt"
        command = [*ARENA, "serve", self.home, "--bind", f"127.0.0.1:{self.port}", "--jobs", 1, *arguments]
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=os.environ | self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=self._limit,
            )
        wait_until(lambda: "Serving" in self.said() or self.process.poll() is not None)
        assert self.process.poll() is None, self.said()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def _limit(self):
        for kind, most in self.limits.items():
            resource.setrlimit(kind, (most, most))

    def said(self):
        return self.output.read_text()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(60)

    def shelves(self):
        cache = (os.environ | self.environment)["ARENA_CACHE"]
        return Path(cache, "sites", Home(self.home.resolve()).mark())

    def clear_cache(self):
        shutil.rmtree(self.shelves(), ignore_errors=True)

    def kill(self, whole=True):
        with suppress(ProcessLookupError):
            (os.killpg if whole else os.kill)(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def add_teams(self, *names):
        command = [*ARENA, "site", "add-team", self.home, *names, "--format", "json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def begin_final(self):
        subprocess.run([sys.executable, "-c", BEGIN_THE_FINAL, self.home], check=True)

    def get(self, path, token=None, body=None, headers=None):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        request = Request(path if "://" in path else self.url + path, body, headers)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
                return Answer(response.status, response.read())
        except HTTPError as error:
            return Answer(error.code, error.read())

    def upload(self, token, content, name="bot.py"):
        head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = head.encode() + content + b"\r\n--edge--\r\n"
        return self.get(
            "/api/submissions", token, body, {"Content-Type": "multipart/form-data; boundary=edge"}
        )

    def checked(self, token, submission):
        def state():
            found = self.get(f"/api/submissions/{submission}", token).json
            return found["status"] not in ("queued", "checking") and found

        return wait_until(state, 300)

    def enter(self, token, content, name="bot.py"):
        return self.checked(token, self.upload(token, content, name).json["id"])

    def ladder(self):
        return self.get("/api/ladder").json

    def games_of(self, team):
        return sum(row["games"] for row in self.ladder()["rows"] if row["team"] == team)

    def plays_on(self, games=12):
        wanted = self.ladder()["games"] + games
        wait_until(lambda: self.ladder()["games"] >= wanted, 300)

    def matches(self, team=None):
        found, page = [], "/api/matches" + (f"?team={quote(team)}" if team else "")
        while page:
            answer = self.get(page).json
            found, page = found + answer["matches"], answer["next"]
        return found

    def games_in(self, match):
        return list(map(json.loads, self.get(f"/api/matches/{match}/games").body.splitlines()))
