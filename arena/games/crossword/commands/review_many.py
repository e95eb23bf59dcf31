"""`review` with a folder, several files, --player or --out."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from arena.errors import ArenaError
from arena.games.crossword import season
from arena.games.crossword.commands.named_lists import DEFAULT_LIST, load_named
from arena.games.crossword.commands.review_views import COSTLIEST, show_mistake, summary
from arena.games.crossword.commands.showing import echo_text, spell_with, written
from arena.games.crossword.engine.deduction import completed
from arena.games.crossword.engine.formats.gcg import LARGEST_FILE, Gcg
from arena.games.crossword.engine.history import History
from arena.games.crossword.engine.turn_facts import STAGES, Facts, cost
from arena.games.crossword.report.part import CrosswordReport
from arena.games.crossword.season.kept_reviews import KeptReviews
from arena.games.crossword.season.players import own_turns, seats_of, study_list, subject
from arena.games.words.lexicon import Lexicon
from arena.games.words.options import WordlistOption
from arena.games.words.report import TILES
from arena.reading.files import read_limited, shown
from arena.terminal.progress import progress
from arena.text import plural, printable

_WORDS_SHOWN = 30
_PAGE = (
    *(Path(TILES + suffix) for suffix in (".js", ".css")),
    *(CrosswordReport.folder / name for name in ("scripts/moments.js", "scripts/board.js")),
    *(CrosswordReport.folder / name for name in ("styles/board.css", "styles/scene.css")),
    *(Path(season.__file__).with_name(name) for name in ("overview.js", "game.js", "main.js", "season.css")),
)


class _File(NamedTuple):
    name: str
    content: bytes
    history: History
    lexicon: Lexicon


def review_many(
    paths: Sequence[Path],
    typed_player: str | None,
    wordlist: WordlistOption,
    keep: Callable[[Lexicon], KeptReviews],
) -> tuple[Facts, Lexicon]:
    """Every file is read before any is reviewed, so what is left out is told at once."""
    left_out: list[Facts] = []

    def leave_out(name: str, problem: str) -> None:
        left_out.append({"file": name, "problem": problem})
        click.echo(printable(f"Left out: {problem}"), err=True)

    files = list(_read(paths, wordlist, leave_out))
    if not files:
        raise ArenaError("no game could be read" if left_out else f"{shown(paths[0])} has no .gcg file")
    player = subject([file.history.players for file in files], typed_player)
    rules = Counter(
        file.lexicon.rules for file in files if seats_of(player, file.history.players)
    ).most_common()[0][0]
    chosen: dict[bytes, _File] = {}
    for file in files:
        if not seats_of(player, file.history.players):
            leave_out(
                file.name, f"{file.name} is a game of {' and '.join(file.history.players)}, not of {player}"
            )
        elif file.lexicon.rules != rules:
            leave_out(file.name, f"{file.name} has other tiles or another board than most of the games")
        elif (first := chosen.setdefault(file.content, file)) is not file:
            leave_out(file.name, f"{file.name} is a copy of {first.name}")
    games = list(_reviewed(list(chosen.values()), player, keep))
    spell_with(rules.tiles)
    reviewed = {"player": player, "games": games, "study": study_list(games), "left_out": left_out}
    return reviewed, next(iter(chosen.values())).lexicon


def _read(
    paths: Sequence[Path], wordlist: WordlistOption, leave_out: Callable[[str, str], None]
) -> Iterator[_File]:
    lexicons: dict[str, Lexicon] = {}  # loading one takes longer than reading a game
    unnamed = 0
    for path in dict.fromkeys(file for given in paths for file in _files_in(given)):
        try:
            gcg = Gcg(path)
            named = gcg.variant.wordlist
            key = repr(
                (named and (named.name, named.digest, path.parent), gcg.variant.keys(dict(wordlist.others)))
            )
            lexicon = lexicons[key] = lexicons.get(key) or load_named([gcg.variant], wordlist, path.parent)
            history = completed(gcg.history(lexicon.rules))
            if not history.moments:
                raise ArenaError(f"{shown(path)} has no turn to review")
            yield _File(shown(path), read_limited(path, LARGEST_FILE), history, lexicon)
            unnamed += not (named or wordlist.name_or_path)
        except ArenaError as error:
            leave_out(shown(path), str(error) if shown(path) in str(error) else f"{shown(path)}: {error}")
    if unnamed:
        files = plural(unnamed, "file")
        click.echo(
            f"`{DEFAULT_LIST}` is used for {files} with no word list. --wordlist gives another.", err=True
        )


def _files_in(path: Path) -> list[Path]:
    """Hidden files are not games, though macOS writes one beside each."""
    if not path.is_dir():
        return [path]
    found = (one for one in path.rglob("*.[gG][cC][gG]") if one.is_file())
    return sorted(one for one in found if not one.name.startswith("."))


def _reviewed(
    files: Sequence[_File], player: str | None, keep: Callable[[Lexicon], KeptReviews]
) -> Iterator[Facts]:
    kept = {lexicon.digest: lexicon for *_, lexicon in files}
    reviews = {digest: keep(lexicon) for digest, lexicon in kept.items()}
    done = [reviews[file.lexicon.digest].has(file.content) for file in files]
    with progress(len(files), sum(done)) as advance:
        for (name, content, history, lexicon), was_done in zip(files, done, strict=True):
            yield {
                "file": name,
                "players": history.players,
                "totals": history.totals,
                "finished": history.upcoming is None,
                "seats": seats_of(player, history.players),
                "wordlist": lexicon.name,
                "notes": history.notes,
                "turns": reviews[lexicon.digest].turns(content, history),
            }
            advance(not was_done)


def show_many(reviewed: Facts) -> None:
    games = reviewed["games"]
    turns = [(game["file"], turn) for game in games for turn in own_turns(game)]
    who = printable(reviewed["player"] or "The players")
    echo_text(f"{who} had {plural(len(games), 'game')}{summary([turn for _, turn in turns])}")
    if not reviewed["player"]:
        echo_text(
            "No name is in more games than all others, so everybody's turns count. --player chooses one."
        )
    click.echo()
    for file, turn in sorted(
        turns, key=lambda pair: cost(pair[1]) if pair[1]["loss"] else (0, 0), reverse=True
    )[:COSTLIEST]:
        if turn["loss"]:
            show_mistake(f"{file}, turn {turn['turn']}", turn)
    if study := reviewed["study"]:
        more = f" and {len(study) - _WORDS_SHOWN} more" * (len(study) > _WORDS_SHOWN)
        echo_text(f"To study: {' '.join(one['word'] for one in study[:_WORDS_SHOWN])}{more}")


def write_report(out: Path, reviewed: Facts, lexicon: Lexicon) -> None:
    from arena.local_page.offline import write_page

    reviewed = reviewed | {"games": [game | {"file": Path(game["file"]).name} for game in reviewed["games"]]}
    data = json.loads(written(json.dumps(reviewed, ensure_ascii=False)), object_hook=_harmless)
    data = {"review": data, "stages": STAGES, "rules": dict(CrosswordReport().rules_in_play(lexicon))}
    games = plural(len(reviewed["games"]), "game")
    write_page(out, printable(f"{reviewed['player']}: {games}" if reviewed["player"] else games), _PAGE, data)
    click.echo(f"Wrote {printable(str(out))}. Open it in a browser.", err=True)


def _harmless(fields: Facts) -> Facts:
    """A name in a file could turn the rest of its line around."""

    def text(value: object) -> object:
        if isinstance(value, list):
            return list(map(text, value))
        return printable(value) if isinstance(value, str) else value

    return {key: text(value) for key, value in fields.items()}
