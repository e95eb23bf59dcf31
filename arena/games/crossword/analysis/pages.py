"""The scripts and styles of the two pages that have a board to type on."""

from pathlib import Path

from arena.games.words.report import TILES

_PAGE, _REPORT = Path(__file__).with_name("page"), Path(__file__).parents[1] / "report"
_SHARED = (
    Path(f"{TILES}.css"),
    Path(f"{TILES}.js"),
    _REPORT / "styles/board.css",
    _REPORT / "scripts/board.js",
    _PAGE / "entry.css",
    _PAGE / "entry.js",
    _PAGE / "verdicts.js",
)
_BOARD = ("board.css", "advice.js", "review.js", "sheet.js", "files.js", "board.js")
BOARD_ASSETS = (*_SHARED, *(_PAGE / name for name in _BOARD))
BOARD_BODY = _PAGE / "board.html"
CHAIR_ASSETS = (*_SHARED, _PAGE / "chair.js")
