"""Finds bots with the same source, whatever its names, comments and layout.

A source becomes its runs of a few tokens, in which each name is replaced by the place where it first occurs
in the run. Runs from the starters, and those that much of the class has, are nobody's own.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, String
from pygments.util import ClassNotFound

from arena.classroom.audit.findings import most_that_can_copy
from arena.game import AnyGame
from arena.packaging.layout.sources import find_sources
from arena.packaging.snapshot import stored_copy
from arena.packaging.starters import starter_files
from arena.paths import shipped
from arena.store.plan import Plan

RUN = 10  # tokens
LEAST_SHARE = 0.7  # of the smaller bot's own runs
LEAST_RUNS = 30
MAX_CHARACTERS = 200_000  # read of one bot


@dataclass(frozen=True, slots=True)
class Overlap:
    runs: int
    share: float
    files: tuple[str, str]  # the two that have most in common


def overlaps(plan: Plan, entries: Sequence[int]) -> tuple[dict[tuple[int, int], Overlap], list[str]]:
    """By pairs of bots. Also the names of those whose files are gone or have changed."""
    handed_out = _handed_out(plan.game)
    own: dict[int, dict[int, str]] = {}  # each run with its file
    unread = []
    for place in entries:
        source = plan.bots[place].source
        if folder := stored_copy(source.get("dir"), source.get("files")):
            own[place] = {
                run: name for run, name in _runs_in(folder, source.get("files")) if run not in handed_out
            }
        else:
            unread.append(plan.bots[place].name)
    holders, most = Counter(run for runs in own.values() for run in runs), most_that_can_copy(entries)
    sizes = {place: sum(holders[run] <= most for run in runs) for place, runs in own.items()}
    shared = {place: {run for run in runs if 1 < holders[run] <= most} for place, runs in own.items()}
    found = {}
    for first, second in combinations(own, 2):
        common = shared[first] & shared[second]
        share = len(common) / max(1, min(sizes[first], sizes[second]))
        if len(common) >= LEAST_RUNS and share >= LEAST_SHARE and not _one_program(plan, first, second):
            files = Counter((own[first][run], own[second][run]) for run in sorted(common))
            found[first, second] = Overlap(len(common), share, files.most_common(1)[0][0])
    return found, unread


def _one_program(plan: Plan, first: int, second: int) -> bool:
    """The organiser has entered the very same files twice, with other arguments or parameters."""
    one, other = plan.bots[first].source, plan.bots[second].source
    return (one.get("dir"), one.get("files")) == (other.get("dir"), other.get("files"))


def _runs_in(folder: Path, names: dict[str, str] | None) -> Iterator[tuple[int, str]]:
    room = MAX_CHARACTERS
    for source in find_sources(folder):
        name = str(source.path.relative_to(folder))
        if room > 0 and (names is None or name in names):
            text = source.text[:room]
            room -= len(text)
            yield from ((run, name) for run in _runs(source.extension, text))


def _handed_out(game: AnyGame) -> set[int]:
    """The starters, with the library and the bot on the protocol's page."""
    starters = game.starters
    files = [path for language in starters.files for path in starter_files(starters, language).values()]
    texts = [(file.suffix, file.read_text("utf-8")) for file in files]
    page = shipped(starters.protocol).read_text("utf-8")
    texts += [(".py", code) for code in re.findall(r"(?s)```python\n(.*?)```", page)]
    return {run for extension, text in texts for run in _runs(extension, text)}


def _runs(extension: str, text: str) -> set[int]:
    tokens = list(_tokens(extension, text))
    runs = set()
    for start in range(len(tokens) - RUN + 1):
        run = tokens[start : start + RUN]
        runs.add(hash(tuple([run.index(token) if token[0] == "$" else token for token in run])))
    return runs


def _tokens(extension: str, text: str) -> Iterator[str]:
    """Names begin with a `$`, and nothing else does."""
    for kind, value in _lexer(extension).get_tokens(text):
        kinds = kind.split()  # itself, and every wider kind
        if value.strip() and String.Doc not in kinds and (Comment not in kinds or Comment.Preproc in kinds):
            yield f"${value}" if Name in kinds else " " + value.strip().replace("'", '"')


@cache
def _lexer(extension: str) -> Lexer:
    try:
        return get_lexer_for_filename(f"bot{extension}")
    except ClassNotFound:
        return get_lexer_for_filename("bot.sh")
