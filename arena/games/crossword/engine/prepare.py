"""Compiles the engine, and builds a word list's tables, model and superleaves, on first use."""

import json
from collections.abc import Callable
from pathlib import Path

from arena.engines.native.object_file import prepare_code
from arena.engines.prepare import built_once, run_child
from arena.games.crossword.engine import build, files
from arena.games.crossword.engine.codes import Core, core_for
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.leaves import Leaves, expanded
from arena.games.crossword.engine.model import Model, prepared_model, shipped_model
from arena.games.crossword.game import GAME
from arena.games.crossword.rules import PLAYERS
from arena.games.words.house_rules import USUAL
from arena.games.words.lexicon import Lexicon
from arena.reading.files import MB, decode, read_limited
from arena.text import printable

LARGEST_LEAVES = 256 * MB


def prepare_tables(lexicon: Lexicon) -> Path:
    GAME.check_table(lexicon, PLAYERS)
    core = core_for(lexicon.rules)
    prepare_code(core.package)
    child = _child(lexicon, "tables", "Building the crossword engine's tables")
    return built_once(files.tables_path(core, lexicon.digest), child)


def load_tables(lexicon: Lexicon) -> Tables:
    return files.tables_in(core_for(lexicon.rules), files.mapped(prepare_tables(lexicon)))


def load_model(lexicon: Lexicon) -> Model:
    """The shipped one, or else one that is learnt now."""

    def build_model(draft: Path) -> None:
        if (lexicon.rules, lexicon.digest) == (USUAL, shipped_model().wordlist):
            draft.write_text(shipped_model().text())
        else:
            prepare_tables(lexicon)
            _child(lexicon, "model", "Learning the values of leaves by self-play")(draft)

    return prepared_model(built_once(files.model_path(core_for(lexicon.rules), lexicon.digest), build_model))


def prepare_all(lexicon: Lexicon) -> tuple[Path, Path, Path, Path]:
    """All that a bot reads: the code, the tables, the model and its leaves."""
    core, tables, model = core_for(lexicon.rules), prepare_tables(lexicon), load_model(lexicon)

    def build_leaves(draft: Path) -> None:
        draft.write_bytes(expanded(core, model, load_tables(lexicon)).values)

    leaves = built_once(files.model_leaves_path(core, lexicon.digest), build_leaves)
    return prepare_code(core.package), tables, files.model_path(core, lexicon.digest), leaves


def prepare_listed_leaves(core: Core, file: Path) -> Leaves:
    data = read_limited(file, LARGEST_LEAVES)

    def build_leaves(draft: Path) -> None:
        from arena.games.crossword.engine.formats.leaves_csv import read_leaves
        from arena.games.crossword.engine.formats.leaves_klv import SUFFIXES, read_klv_leaves

        if file.suffix.lower() in SUFFIXES:
            draft.write_bytes(read_klv_leaves(core, file).values)
        else:
            draft.write_bytes(read_leaves(core, decode(data, file).text, file).values)

    return Leaves.mapped(core, built_once(files.listed_leaves_path(core, data), build_leaves), listed=True)


def load_kibitzer(lexicon: Lexicon, listed: Path | None = None) -> Kibitzer:
    """With the leaves of a user's file, or else of the one that the list was added with, or of the model."""
    core, listed = core_for(lexicon.rules), listed or lexicon.leaves
    leaves = prepare_listed_leaves(core, listed) if listed else Leaves.mapped(core, prepare_all(lexicon)[-1])
    return Kibitzer(load_tables(lexicon), leaves, load_model(lexicon))


def _child(lexicon: Lexicon, task: str, doing: str) -> Callable[[Path], None]:
    def run(draft: Path) -> None:
        module = [build.__name__, task, str(draft), json.dumps(lexicon.rules.to_json()), lexicon.digest]
        run_child(module, lexicon.text, f"{doing} for {printable(lexicon.name)} (once)", build.STEPS)

    return run
