"""The `arena` command, with one more line in its dictionary of games."""

from arena.games import GAMES

GAMES["stones"] = "tests.toy.game"

from arena.cli.main import main  # noqa: E402

main()
