"""The site's folder, which holds all of its state."""

import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import yaml

from arena.config.site import SiteKeys
from arena.errors import ArenaError
from arena.reading.document import read_document
from arena.reading.problems import Problems

VARIABLE = "ARENA_SITE"  # names the folder to Django's settings


@dataclass(frozen=True, slots=True)
class Home:
    root: Path

    @property
    def secret(self) -> Path:
        """The key that signs sessions and links. Its presence marks a site's folder."""
        return self.root / "secret-key"

    @property
    def database(self) -> Path:
        return self.root / "site.sqlite"

    @property
    def dump(self) -> Path:
        """In the backup of a site on PostgreSQL."""
        return self.root / "database.dump"

    @property
    def roster(self) -> Path:
        return self.root / "roster" / "arena.yml"

    @property
    def final_roster(self) -> Path:
        """As it was when the final began."""
        return self.roster.with_name("final.yml")

    @property
    def uploads(self) -> Path:
        return self.root / "uploads"

    @property
    def scratch(self) -> Path:
        """Emptied at every start."""
        return self.root / "scratch"

    @property
    def final(self) -> Path:
        return self.root / "final"

    @property
    def final_report(self) -> Path:
        return self.final / "report.html"

    @property
    def final_games(self) -> Path:
        return self.final / "games.jsonl"

    def create(self) -> None:
        if self.root.exists() and not self.root.is_dir():
            raise ArenaError(f"{self.root} is a file. A site needs a folder.")
        for folder in (self.root, self.roster.parent, self.uploads, self.scratch):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.secret.exists():
            self.write(self.secret, [secrets.token_urlsafe(48).encode()])

    def key(self) -> str:
        return self.secret.read_text() if self.secret.exists() else ""

    def mark(self) -> str:
        """Tells this site from another on the same machine, and from a copy of itself."""
        return hashlib.sha256(os.fsencode(f"{self.key()} {self.root}")).hexdigest()[:10]

    def require(self) -> None:
        if not self.secret.exists():
            raise ArenaError(f"{self.root} holds no site. To start one: arena serve {self.root}")

    def require_restored(self, database: str | None) -> None:
        if self.dump.exists() and not database:
            raise ArenaError(
                f"{self.root} is the backup of a site on PostgreSQL. Load it into an empty database first:"
                f" arena site restore {self.root} postgresql://…"
            )

    def options(self) -> SiteKeys:
        """The `site:` section alone, which is much quicker to read than the whole roster."""
        if not self.roster.exists():
            return SiteKeys()
        problems = Problems(self.roster)
        section = read_document(self.roster, problems).get("site")
        options = SiteKeys.read(section, problems) if section and section.value else SiteKeys()
        problems.raise_any()
        return options

    def copy_roster(self, target: Path, database: str | None = None) -> None:
        """With another `database`, or none."""
        root = read_document(self.roster, Problems(self.roster)).plain() or {}
        assert isinstance(root, dict)
        site = root.get("site")
        root["site"] = (site if isinstance(site, dict) else {}) | {"database": database or "sqlite"}
        self.write(target, [yaml.safe_dump(root, allow_unicode=True, sort_keys=False).encode()])

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        """The file is either as it was, or whole and safe from a power cut. Only its owner may read it."""
        descriptor, name = tempfile.mkstemp(dir=self.scratch)
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(descriptor)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
