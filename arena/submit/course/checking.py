"""Unpacks and checks hand-ins, on all cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from arena.check import Checkup
from arena.config.bots import Entry
from arena.config.roster_file import Draft
from arena.errors import ArenaError, MachineError
from arena.packaging.languages import EXTENSIONS
from arena.packaging.submission.members import ARCHIVE_ENDINGS
from arena.packaging.submission.unpacking import as_submitted, unpack_submission
from arena.reading.suggest import quoted
from arena.submit.submitter import check_submission, has_these_files


@dataclass(frozen=True, slots=True)
class Task:
    folder: Path
    name: str  # for the check's messages
    entry: Entry | None
    may_replace: bool


@dataclass(frozen=True, slots=True)
class Checked:
    files: Path | None = None  # if it passed
    own_name: str | None = None
    unchanged: bool = False
    checkup: Checkup | None = None
    problem: str = ""
    warnings: Sequence[str] = ()


def check_all(tasks: Sequence[Task], draft: Draft, jobs: int) -> Generator[Checked, None, None]:
    """In their order, so that the number of jobs changes no name."""
    if min(jobs, len(tasks)) <= 1:
        yield from map(partial(_check, draft), tasks)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin, (draft,))
    try:
        # `map` would cancel what waits, which a pool whose workers are killed does not expect.
        for future in [pool.submit(_check_in_worker, task) for task in tasks]:
            yield future.result()
    except BrokenExecutor:
        raise MachineError("a checking process was lost. If memory ran out, try fewer --jobs.") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # its bot's keeper then ends the bot
        raise
    finally:
        pool.shutdown()


_draft: Draft


def _begin(draft: Draft) -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    global _draft
    _draft = draft
    signal.signal(signal.SIGINT, lambda *_: None)  # a bot would inherit SIG_IGN
    threading.Thread(target=end_with_parent, daemon=True).start()


def _check_in_worker(task: Task) -> Checked:
    return _check(_draft, task)


def _check(draft: Draft, task: Task) -> Checked:
    scratch = task.folder.with_suffix(".unpacked")
    scratch.mkdir()
    try:
        with as_submitted(scratch):
            source, left_out = _bot_in(task.folder)
            unpacked = unpack_submission(str(source), scratch)
            if task.entry and has_these_files(task.entry, unpacked.folder):
                return Checked(unchanged=True)
            if task.entry and not task.may_replace:
                return Checked()
            checkup, warnings = check_submission(unpacked, task.name, task.entry, draft)
    except MachineError:
        raise
    except ArenaError as error:
        return Checked(problem=str(error))
    found = Checked(checkup=checkup, own_name=unpacked.own_name, warnings=[*left_out, *warnings])
    return replace(found, files=unpacked.folder) if checkup.passed else found


def _bot_in(folder: Path) -> tuple[Path, list[str]]:
    """An archive with no code beside it, or else the folder. Also a warning of what that leaves out."""
    entries = sorted(folder.iterdir())
    archives = [each for each in entries if each.name.lower().endswith((*ARCHIVE_ENDINGS, ".rar", ".7z"))]
    if not archives or any(each.is_dir() or each.suffix.lower() in EXTENSIONS for each in entries):
        return folder, []
    if archives[1:]:
        raise ArenaError(
            f"it has several archives, {quoted(archives[0].name)} and {quoted(archives[1].name)}."
        )
    beside = [quoted(each.name) for each in entries if each != archives[0] and each.suffix.lower() != ".pdf"]
    return archives[0], [f"Left out: {', '.join(beside)}, beside the archive."] if beside else []
