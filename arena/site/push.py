"""The client behind `arena push`. It needs nothing of Django."""

import io
import json
import re
import secrets
import tarfile
import time
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from arena.errors import ArenaError
from arena.packaging.locate import bot_at
from arena.packaging.submission.members import folder_members, is_archive
from arena.packaging.submission.tree import MAX_BYTES, File, Link, too_large
from arena.reading.files import exists, no_such_path, read_limited, shown
from arena.reading.suggest import quoted

POLL = 0.5
TIMEOUT = 60
PATIENCE = 120  # seconds for which a site may be away, as during a restart, while its check is followed
_REFUSALS = (400, 403, 413, 429)


class Unreachable(ArenaError):
    pass


class Refused(ArenaError):
    """The site will not take this upload: it is late, too large, one too many, or no bot."""


class _NoRedirects(HTTPRedirectHandler):
    """The token would go along, and the upload would not."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


def packed(path: Path) -> tuple[str, bytes]:
    """A file's name and its bytes. A folder, or a file that stands for one, becomes an archive."""
    if not exists(path):
        raise ArenaError(no_such_path(path))
    try:
        return _packed(path)
    except ArenaError as error:
        raise Refused(str(error)) from None


def _packed(path: Path) -> tuple[str, bytes]:
    if path.is_file() and (is_archive(path) or not bot_at(path).owns_folder):
        return path.name, read_limited(path, MAX_BYTES)
    folder = path if path.is_dir() else path.parent
    members = [member for member in folder_members(folder) if isinstance(member, File | Link)]
    if not members:
        raise ArenaError(f"{shown(folder)} holds no files.")
    if sum(member.size for member in members if isinstance(member, File)) > MAX_BYTES:
        raise too_large()
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=6) as archive:
        for member in members:
            entry = tarfile.TarInfo(member.name)
            if isinstance(member, Link):
                entry.type, entry.linkname = tarfile.SYMTYPE, member.target
                archive.addfile(entry)
            else:
                entry.size, entry.mode = member.size, 0o755 if member.executable else 0o644
                with (folder / member.name).open("rb") as file:
                    archive.addfile(entry, file)
    return f"{folder.name}.tar.gz", buffer.getvalue()


class Client:
    def __init__(self, site: str, token: str) -> None:
        self.site, self._token = site.strip().rstrip("/"), token.strip()
        if not re.fullmatch(r"https?://[\w.:\[\]-]+", self.site, re.ASCII):
            raise ArenaError(f"--site must be like https://arena.example.org, not {quoted(site)}.")
        if not re.fullmatch(r"[!-~]+", self._token):
            raise ArenaError("that is not a token. Get one on your team's page of the site.")

    def upload(self, name: str, content: bytes) -> dict[str, Any]:
        boundary = secrets.token_hex(16)
        safe_name = re.sub(r'["\\\r\n]', "_", name)
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{safe_name}"\r\n\r\n'
        body = head.encode(errors="replace") + content + f"\r\n--{boundary}--\r\n".encode()
        return self._ask(
            "/api/submissions", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        )

    def follow(self, submission: int, show: Callable[[str], None]) -> dict[str, Any]:
        """Shows the check's lines as they come, and returns its last state."""
        seen: list[str] = []
        heard = time.monotonic()
        while True:
            try:
                state = self._ask(f"/api/submissions/{submission}", None, {})
            except Unreachable as error:
                if time.monotonic() - heard > PATIENCE:
                    raise ArenaError(f"{error} The upload is safe there, and will be checked.") from error
            else:
                heard, lines = time.monotonic(), state["log"].split("\n") if state["log"] else []
                # A check that was interrupted starts its log again.
                for line in lines[len(seen) if lines[: len(seen)] == seen else 0 :]:
                    show(line)
                seen = lines
                if state["status"] not in ("queued", "checking"):
                    return state
            time.sleep(POLL)

    def _ask(self, path: str, body: bytes | None, headers: dict[str, str]) -> dict[str, Any]:
        request = Request(self.site + path, body, headers | {"Authorization": f"Bearer {self._token}"})
        try:
            with build_opener(_NoRedirects).open(request, timeout=TIMEOUT) as response:
                answer = _json(response.read())
        except HTTPError as error:
            if moved := error.headers["Location"]:
                raise ArenaError(f"the site has moved. Use --site {moved.removesuffix(path)}") from None
            reason = _json(error.read()).get("error") or f"{error.code} {error.reason}."
            kind = Unreachable if error.code >= 500 else Refused if error.code in _REFUSALS else ArenaError
            raise kind(f"{self.site} answered: {reason}") from None
        except (OSError, HTTPException) as error:
            reason = error.reason if isinstance(error, URLError) else error
            raise Unreachable(
                f"cannot reach {self.site}: {getattr(reason, 'strerror', None) or reason}."
            ) from None
        if not {"id", "version", "status", "log"} <= answer.keys():
            raise ArenaError(f"{self.site} is not a contest site of the arena.")
        return answer


def _json(body: bytes) -> dict[str, Any]:
    try:
        found = json.loads(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
