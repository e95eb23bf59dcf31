"""A zip file for each team, with all that it needs to learn from a run and nothing of another team's."""

import json
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from arena.errors import ArenaError
from arena.model.figures import RankBy
from arena.report.faults import list_faults
from arena.report.html.page import Report, ReportOptions
from arena.report.mistake_summary import render_review
from arena.report.standings import render_team_standing
from arena.stats.seated import games_by_bot
from arena.stats.standings import compute_standings
from arena.store.logs import log_path
from arena.store.pseudonyms import Pseudonymous
from arena.store.reader import Results
from arena.store.team_games import FILE_NAME, without_folders, without_rivals_details, write_team_games
from arena.text import printable
from arena.workbench.earlier_games import batch_of_each_game, note_batches
from arena.workbench.mistake_tally import NothingToReview, review_games

REVIEWED_GAMES = 50
_LONGEST_NAME_BYTES = 120
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|$`]|^[-. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)")
_README = """\
Feedback for {name}
{alias}
report.html    the standings and your games: open it in a browser, with no network
standing.txt   where you came
review.txt     the kinds of mistake that cost you most, with examples
faults.txt     each illegal move, timeout and crash, with its cause
bot.log        what your bot printed
games.jsonl    all your games, one a line
{database}   the same games, for these commands, which you run in this folder:

  arena replay . {game}
  arena replay . {game} --into YOUR_BOT      does it still answer as it did?
  arena analyze .
"""


@dataclass(frozen=True, slots=True)
class Packed:
    bot: str
    file: Path
    games: int
    shown_as: str


def file_names(names: Sequence[str]) -> dict[str, str]:
    """Distinct even where letter case is ignored. A name that can be a file's is kept as it is."""
    stems = {name: _stem(name) for name in names}
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: stems[name] != name):
        tries = (stems[name] + (f" ({number})" if number > 1 else "") for number in count(1))
        stem = next(stem for stem in tries if _folded(stem) not in taken)
        taken.add(_folded(stem))
        chosen[name] = f"{stem}.zip"
    return chosen


def _stem(name: str) -> str:
    short = "".join(c if printable(c) == c else "_" for c in name).encode()[:_LONGEST_NAME_BYTES]
    stem = _NOT_IN_A_FILE_NAME.sub("_", short.decode(errors="ignore"))
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFKC", stem).casefold()


def write_packs(
    results: Results, out: Path, title: str, exclude: Sequence[str] = (), rank_by: RankBy | None = None
) -> Iterator[Packed]:
    """For each bot that is not a built-in, or for all if all are. Earlier packs are replaced."""
    plan, standings = results.plan, compute_standings(results, exclude, rank_by)
    real_plan = results.real_plan if isinstance(results, Pseudonymous) else plan
    aliases = results.aliases if isinstance(results, Pseudonymous) else {name: name for name in plan.names}
    names = [bot.name for bot in real_plan.bots if "builtin" not in bot.source] or real_plan.names
    files = {name: out / file for name, file in file_names(names).items()}
    for file in files.values():
        if file.exists() and not _is_pack(file):
            raise ArenaError(
                f"{file} exists and is not a pack, so nothing was written. Choose another --out."
            )
    report = Report(results, ReportOptions(title, exclude=exclude, rank_by=rank_by, seed=False))
    played, batch_of = games_by_bot(results), batch_of_each_game(real_plan)
    out.mkdir(parents=True, exist_ok=True)
    for name in names:
        team = aliases[name]
        alias = f"\nYour pseudonym is {printable(team)}. Keep it to yourselves.\n" * (team != name)
        bot, games, log = plan.bots[plan.names.index(team)], played[team], log_path(results.folder, name)
        texts: dict[str, Iterable[str]] = {
            "README.txt": [
                _README.format(
                    name=printable(name), alias=alias, database=FILE_NAME, game=min(games, default=0)
                )
            ],
            "report.html": report.page(team),
            "standing.txt": [render_team_standing(standings, team), "\n"],
            "review.txt": [_review(results, team, games), "\n"],
            "faults.txt": (without_folders(f"{part}\n", bot) for part in list_faults(results, team)),
            "bot.log": [without_folders(log.read_text("utf-8", "replace"), bot) if log.is_file() else ""],
            "games.jsonl": (
                json.dumps(without_rivals_details(results.game(game), team).exported()) + "\n"
                for game in games
            ),
        }
        # The folder of packs is handed out, so no work in progress may be left in it.
        with tempfile.TemporaryDirectory(prefix="arena-pack-") as scratch:
            draft = Path(scratch, "pack.zip")
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, pieces in texts.items():
                    with Path(scratch, member).open("w", encoding="utf-8") as text:
                        text.writelines(pieces)
                    archive.write(text.name, member)
                database = write_team_games(results, team, games, Path(scratch))
                note_batches(database, games, batch_of)
                archive.write(database, FILE_NAME)
            _put_in_place(draft, files[name])
        yield Packed(name, files[name], len(games), team)


def _put_in_place(draft: Path, file: Path) -> None:
    """Whole or not at all, also from another disk."""
    part = file.with_suffix(".zip.part")
    try:
        shutil.move(draft, part)
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


def _review(results: Results, team: str, games: Sequence[int]) -> str:
    try:
        review = review_games(results, team, games, REVIEWED_GAMES)
    except NothingToReview as reason:
        return str(reason)
    return render_review(review, results.plan.game.record_type, ".")


def _is_pack(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return FILE_NAME in archive.namelist()
    except (zipfile.BadZipFile, OSError):
        return False
