"""Compiles the engine, and builds a word list's tables and superleaves, on first use."""

from pathlib import Path

from arena.engines.prepare import prepare_file, run_child
from arena.games.crossword.engine import build, files
from arena.games.crossword.engine.core.tables import Tables
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.leaves import Leaves, expanded
from arena.games.crossword.engine.model import shipped_model
from arena.games.words.lexicon import Lexicon
from arena.reading.files import MB, decode, read_limited
from arena.text import printable

LARGEST_CSV = 64 * MB


def prepare_tables(lexicon: Lexicon) -> Path:
    def build_tables(draft: Path) -> None:
        title = f"Building the crossword engine's tables for {printable(lexicon.name)} (once)"
        run_child([build.__name__, str(draft)], lexicon.text, title, build.STEPS)

    files.prepare_code()
    return prepare_file(files.tables_path(lexicon.digest), files.is_sound, build_tables)


def load_tables(lexicon: Lexicon) -> Tables:
    return files.tables_in(files.mapped(prepare_tables(lexicon)))


def prepare_all(lexicon: Lexicon) -> tuple[Path, Path, Path]:
    """All that a bot reads: the code, the tables and the shipped model's leaves."""
    tables = prepare_tables(lexicon)

    def build_leaves(draft: Path) -> None:
        files.write_sealed(draft, expanded(shipped_model(), load_tables(lexicon)).values)

    leaves = prepare_file(files.model_leaves_path(lexicon.digest), files.is_sound, build_leaves)
    return files.prepare_code(), tables, leaves


def prepare_listed_leaves(csv: Path) -> Leaves:
    from arena.games.crossword.engine.formats.leaves_csv import read_leaves

    data = read_limited(csv, LARGEST_CSV)

    def build_leaves(draft: Path) -> None:
        files.write_sealed(draft, read_leaves(decode(data, csv).text, csv).values)

    files.prepare_code()
    return Leaves.mapped(
        prepare_file(files.listed_leaves_path(data), files.is_sound, build_leaves), listed=True
    )


def load_kibitzer(lexicon: Lexicon, csv: Path | None = None) -> Kibitzer:
    """With the leaves of a CSV file, or else of the shipped model."""
    leaves = prepare_listed_leaves(csv) if csv else Leaves.mapped(prepare_all(lexicon)[-1])
    return Kibitzer(load_tables(lexicon), leaves)
