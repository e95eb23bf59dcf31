"""Turns the items under `tournaments` into tournaments, and checks that the bots can fill their tables."""

from dataclasses import replace

from arena.config.game_keys import field_of, tournament_keys, usual_players
from arena.config.keys import MAX_TOURNAMENTS
from arena.config.roster import Entrants, Tournament
from arena.config.tournament_keys import EntrantKeys
from arena.game import Game
from arena.model.draw import most_stages
from arena.reading.document import Node
from arena.reading.problems import Problems
from arena.reading.suggest import quoted, suggestion
from arena.text import plural

MAX_MATCH_GAMES = 100_000


def read_tournaments(items: list[Node], game: Game, problems: Problems) -> list[Tournament]:
    if len(items) > MAX_TOURNAMENTS:
        problems.stop(items[MAX_TOURNAMENTS].line, f"more than the limit of {MAX_TOURNAMENTS} tournaments")
    tournaments: list[Tournament] = []
    first_lines: dict[str, int] = {}
    for item in items:
        keys = dict(tournament_keys(game).read(item, problems))
        settings = {each.name: given for each in game.choices if (given := keys.pop(field_of(each)))}
        keys["entrants"] = _read_entrants(item, tournaments, problems)
        tournament = _paired(Tournament(**keys, settings=settings), item, game, problems)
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


def _read_entrants(item: Node, earlier: list[Tournament], problems: Problems) -> Entrants | None:
    if (node := item.get("entrants")) is None:
        return None
    line, by_name = item.line_of("entrants"), {each.name: each for each in earlier}
    keys = EntrantKeys.read(node, problems) if isinstance(node.value, dict) else EntrantKeys()
    if not (node.get("from") and node.get("top")):
        problems.add(line, "`entrants` needs `from` and `top`, as in `entrants: {from: league, top: 8}`.")
    if keys.source is None or keys.top is None:
        return None
    if keys.source not in by_name:
        advice = suggestion(keys.source, list(by_name)) if by_name else "This is the first."
        problems.add(line, f"`from` must name an earlier tournament, not {quoted(keys.source)}. {advice}")
    elif (before := by_name[keys.source].entrants) and before.top < keys.top:
        problems.add(line, f"`top` is {keys.top}, but {quoted(keys.source)} has only {before.top} entrants.")
    return Entrants(keys.source, keys.top)


def _paired(tournament: Tournament, item: Node, game: Game, problems: Problems) -> Tournament:
    """A Swiss and a knockout are of two players, also where a table would else seat all."""
    pairing = tournament.pairing
    if tournament.stages and pairing != "swiss":
        own = " A knockout has as many as its entrants need." * (pairing == "knockout")
        problems.add(item.line_of("stages"), f"`stages` goes with `pairing: swiss`.{own}")
    if pairing == "league":
        return tournament
    if 2 not in game.players:
        problem = f"and the {game.name} game has tables of {game.table_sizes}"
        problems.add(item.line_of("pairing"), f"`pairing: {pairing}` is for two players, {problem}.")
    elif item.get("players") and tournament.players != 2:
        problems.add(item.line_of("players"), f"`pairing: {pairing}` is for two players. Write `players: 2`.")
    if tournament.games > MAX_MATCH_GAMES:
        problem = f"at most {MAX_MATCH_GAMES:,} with `pairing: {pairing}`, where it counts those of one match"
        problems.add(item.line_of("games"), f"`games` can be {problem}.")
    return replace(tournament, players=2)


def seating_problem(tournament: Tournament, bots: int, game: Game) -> str | None:
    """Why that many bots cannot play the tournament, if they cannot."""
    fewest, most = game.players[0], game.players[-1]
    if bots < fewest:
        return (
            f"a game needs at least {fewest} bots, and the roster has {bots} that can play."
            " Add one, such as `- builtin: random`."
        )
    if tournament.entrants:
        top, seats = tournament.entrants.top, tournament.players or fewest
        if top > bots:
            return (
                f"{quoted(tournament.name)} takes the top {top}, but the roster has only"
                f" {plural(bots, 'bot')} that can play. Lower `top`."
            )
        if top < seats:
            return f"{quoted(tournament.name)} seats {seats} players, but takes only the top {top}."
        bots = top
    if tournament.pairing == "swiss" and (tournament.stages or 0) > most_stages(bots):
        return (
            f"{quoted(tournament.name)} has {tournament.stages} stages, but its {bots} bots have all met"
            f" after {most_stages(bots)}. Lower `stages`, or play a league."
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
