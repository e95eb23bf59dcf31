"""Turns the items under `tournaments` into tournaments, and checks that the bots can fill their tables."""

from arena.config.game_keys import field_of, tournament_keys, usual_players
from arena.config.keys import MAX_TOURNAMENTS
from arena.config.roster import Tournament
from arena.game import AnyGame
from arena.reading.document import Node
from arena.reading.problems import Problems
from arena.reading.suggest import quoted
from arena.text import plural


def read_tournaments(items: list[Node], game: AnyGame, problems: Problems) -> list[Tournament]:
    if len(items) > MAX_TOURNAMENTS:
        problems.stop(items[MAX_TOURNAMENTS].line, f"more than the limit of {MAX_TOURNAMENTS} tournaments")
    tournaments = []
    first_lines: dict[str, int] = {}
    for item in items:
        keys = dict(tournament_keys(game).read(item, problems))
        settings = {each.name: given for each in game.choices if (given := keys.pop(field_of(each)))}
        tournament = Tournament(**keys, settings=settings)
        if tournament.name in first_lines:
            problems.add(
                item.line_of("name"),
                f"the tournament on line {first_lines[tournament.name]} is also called"
                f" {quoted(tournament.name)}. Give each its own `name`.",
            )
        first_lines.setdefault(tournament.name, item.line)
        tournaments.append(tournament)
    if items and not any(tournament.weight for tournament in tournaments):
        problems.add(items[0].line_of("weight"), "the overall standings need a `weight` above 0 somewhere.")
    return tournaments or [Tournament(players=usual_players(game))]


def seating_problem(tournament: Tournament, bots: int, game: AnyGame) -> str | None:
    """Why that many bots cannot play the tournament, if they cannot."""
    fewest, most = game.players[0], game.players[-1]
    if bots < fewest:
        return (
            f"a game needs at least {fewest} bots, and the roster has {bots} that can play."
            " Add one, such as `- builtin: random`."
        )
    if tournament.players is None and bots > most:
        return (
            f"{quoted(tournament.name)} seats all {bots} bots, but a table has room for only {most}."
            f" Give a table size under `tournaments`, such as `players: {min(most, 8)}`:"
            " tables are then drawn from the roster, and every bot plays equally often."
        )
    if tournament.players is not None and tournament.players > bots:
        return (
            f"{quoted(tournament.name)} seats {tournament.players} players, but the roster has only"
            f" {plural(bots, 'bot')} that can play. Lower `players`, or add bots or `copies`."
        )
    return None
