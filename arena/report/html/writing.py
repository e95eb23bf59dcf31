"""Writes a page, and never over a file of another kind."""

from collections.abc import Iterable
from pathlib import Path

from arena.errors import ArenaError


def refuse_other_files(out: Path) -> None:
    if not out.exists():
        return
    if out.is_file():
        with out.open("rb") as existing:
            start = existing.read(512)
        if not start or b'<meta name="generator" content="seven-letter-arena' in start:
            return
    raise ArenaError(f"{out} exists and is not a report, so it was left alone. Choose another --out.")


def write_whole(out: Path, pieces: Iterable[str]) -> None:
    """An interrupted write leaves the earlier report as it was."""
    target = out.resolve()
    draft = target.with_name(f"{target.name}.part")  # one name, so that the next run replaces a killed one's
    refuse_other_files(draft)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(pieces)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ArenaError(f"cannot write {out}: {error.strerror}") from error
