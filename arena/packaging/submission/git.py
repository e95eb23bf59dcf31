"""Fetches one commit of a git repository as a tar file. Nothing is checked out, so nothing in it runs."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.languages import install_hint
from arena.packaging.submission.tree import MAX_BYTES, too_large
from arena.reading.files import exists

TIME_LIMIT = 300

_URL = re.compile(r"(?:https?|ssh|git|file)://|\w[\w.-]*@\w[\w.-]*:")
# These would point git at the organiser's own repository, as they do inside a hook.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


def is_url(source: str) -> bool:
    return bool(_URL.match(source))


def is_repository(source: str) -> bool:
    """A URL or a bare repository. A working copy is a folder like any other, unless it has `#REF`."""
    place, _, ref = source.partition("#")
    if exists(Path(source)):
        return exists(Path(source, "HEAD")) and exists(Path(source, "objects"))
    return is_url(source) or bool(ref and (exists(Path(place, ".git")) or is_repository(place)))


def without_credentials(text: str) -> str:
    return re.sub(r"(https?://)[^/\s]*@", r"\1", text)


def export(source: str, scratch: Path) -> tuple[Path, str]:
    """The tar file and the commit's hash. `URL#REF` picks a branch, a tag or a full hash."""
    if not shutil.which("git"):
        raise ArenaError(f"the program `git` is not installed. {install_hint('git')}")
    url, _, ref = source.partition("#")
    if ref and not re.fullmatch(r"\w[\w./+-]*", ref):
        raise ArenaError("what follows `#` must be a branch, a tag or a commit's full hash")
    repository = scratch / "repository"
    repository.mkdir()
    _git(repository, "init", "--bare", "--template=")
    url = url if is_url(url) else str(Path(url).resolve())
    _git(repository, "fetch", "--quiet", "--depth=1", "--no-tags", "--", url, ref or "HEAD")
    commit = _git(repository, "rev-parse", "--verify", "FETCH_HEAD^{commit}")

    # The files as they were committed, whatever the repository's .gitattributes asks for.
    (repository / "info").mkdir(exist_ok=True)
    (repository / "info" / "attributes").write_text("* -export-ignore -export-subst -filter -text\n")
    archive = scratch / "archive" / "commit.tar"
    archive.parent.mkdir()
    _git(repository, "archive", f"--output={archive}", commit, growing=archive.parent)
    return archive, commit


def _git(repository: Path, *arguments: str, growing: Path | None = None) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh"}
    with tempfile.TemporaryFile() as output:
        # In a session of its own, ssh cannot stop a batch of submissions to ask a question.
        process = subprocess.Popen(
            ["git", f"--git-dir={repository}", *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            _watch(process, growing or repository)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        output.seek(0)
        said = output.read(2000).decode(errors="replace").strip()
    if process.returncode:
        raise ArenaError(f"git {arguments[0]} failed:\n{without_credentials(said)}")
    return said.rpartition("\n")[2]


def _watch(process: subprocess.Popen[bytes], growing: Path) -> None:
    deadline = time.monotonic() + TIME_LIMIT
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
            return
        # git renames its temporary files as it goes.
        with suppress(FileNotFoundError):
            if sum(file.stat().st_size for file in growing.rglob("*")) > MAX_BYTES:
                raise too_large()
    raise ArenaError(f"git did not finish within the limit of {TIME_LIMIT} seconds")
