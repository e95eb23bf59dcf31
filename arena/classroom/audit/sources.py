"""Finds bots with the same source, whatever its names, comments and layout.

A source becomes its runs of a few tokens, in which each name is replaced by the place where it first occurs
in the run. Runs from the starters, and those that much of the class has, are nobody's own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, String
from pygments.util import ClassNotFound

from arena.classroom.audit.findings import most_that_can_copy
from arena.game import Game
from arena.packaging.languages import extension_of
from arena.packaging.snapshot import stored_copy
from arena.packaging.starters import starter_files
from arena.paths import shipped
from arena.run.keeping import source_texts
from arena.store.class_notes import read_sources
from arena.store.plan import Plan
from arena.store.reader import Results

RUN = 10  # tokens
LEAST_SHARE = 0.7  # of the smaller bot's own runs
LEAST_RUNS = 30


@dataclass(frozen=True, slots=True)
class Overlap:
    runs: int
    share: float
    files: tuple[str, str]  # the two that have most in common


@dataclass(frozen=True, slots=True)
class Code:
    """Of a run's bots, by their places: each run of tokens that is in no starter, with its file."""

    results: Results
    own: dict[int, dict[int, str]]
    unread: list[str]  # the bots whose files are gone or have changed
    entries: Sequence[int]


def read_code(results: Results, entries: Sequence[int]) -> Code:
    plan = results.plan
    handed_out, kept = _handed_out(plan.game), read_sources(results.folder, plan.names)
    own, unread = {}, []
    for place in entries:
        bot = plan.bots[place]
        texts = kept.get(bot.name)
        if texts is None and (folder := stored_copy(bot.source.get("dir"), bot.source.get("files"))):
            texts = source_texts(folder, bot.source.get("files"))
        if texts is None:
            unread.append(bot.name)
            continue
        runs = ((run, name) for name, text in texts.items() for run in _runs(extension_of(Path(name)), text))
        own[place] = {run: name for run, name in runs if run not in handed_out}
    return Code(results, own, unread, entries)


def overlaps(code: Code, earlier: Code | None = None) -> dict[tuple[int, int], Overlap]:
    """By pairs of bots, of which the second is from the `earlier` run if there is one."""
    common_to_many = _common_to_many(code) | (_common_to_many(earlier) if earlier else set())
    ours, theirs = (
        {place: runs.keys() - common_to_many for place, runs in each.own.items()}
        for each in (code, earlier or code)
    )
    holders: dict[int, list[int]] = defaultdict(list)
    for place, runs in theirs.items():
        for run in runs:
            holders[run].append(place)
    found = {}
    for first, runs in ours.items():
        for second, count in sorted(Counter(place for run in runs for place in holders.get(run, ())).items()):
            if not earlier and (second <= first or _one_program(code.results.plan, first, second)):
                continue
            share = count / min(len(runs), len(theirs[second]))
            if count >= LEAST_RUNS and share >= LEAST_SHARE:
                names = code.own[first], (earlier or code).own[second]
                files = Counter((names[0][run], names[1][run]) for run in sorted(runs & theirs[second]))
                found[first, second] = Overlap(count, share, files.most_common(1)[0][0])
    return found


def _common_to_many(code: Code) -> set[int]:
    holders, most = (
        Counter(run for runs in code.own.values() for run in runs),
        most_that_can_copy(code.entries),
    )
    return {run for run, count in holders.items() if count > most}


def _one_program(plan: Plan, first: int, second: int) -> bool:
    """The organiser has entered the very same files twice, with other arguments or parameters."""
    one, other = plan.bots[first].source, plan.bots[second].source
    return (one.get("dir"), one.get("files")) == (other.get("dir"), other.get("files"))


def _handed_out(game: Game) -> set[int]:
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
