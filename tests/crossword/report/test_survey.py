"""The figures behind the pages, against the exported games. These need no browser."""

from collections import Counter

from arena.games.words import offensive
from tests.crossword.report.sample import NAMES
from tests.report.html.sample import data_in, games_in


def test_a_small_run_has_all_its_games_in_the_file(report, records):
    games = games_in(report.read_text())
    for record in records:
        exported, shown = record.exported(), games[record.game]
        assert shown["turns"] == [[turn["rack"], turn["move"], turn["score"]] for turn in exported["turns"]]
        assert (shown["left"], shown["totals"]) == (exported["left"], exported["totals"])


def test_a_bots_figures_follow_from_its_turns(report, records):
    survey = data_in(report.read_text())["bots"][0]["survey"]
    seated = [(record, record.seats.index(NAMES[0])) for record in records if NAMES[0] in record.seats]
    own = [turn for record, seat in seated for turn in record.turns if turn.seat == seat]
    rivals = [turn for record, seat in seated for turn in record.turns if turn.seat != seat]
    style = survey["byTable"]["0"]
    counts = style["counts"]
    assert (counts["turns"], counts["points"]) == (len(own), sum(turn.score for turn in own))
    assert (counts["rivalTurns"], counts["rivalPoints"]) == (len(rivals), sum(turn.score for turn in rivals))
    assert counts["firstWins"] == sum(seat == 0 and game.totals[0] > game.totals[1] for game, seat in seated)
    kinds = [str(turn.move).split()[0] for turn in own]
    assert style["sizes"][:2] == [kinds.count("pass"), 1] == [kinds.count("pass"), kinds.count("exchange")]
    assert style["sizes"][-1] == sum(game.outcomes()[seat][2] for game, seat in seated)
    assert style["scores"][2] == sum(20 <= turn.score < 30 for turn in own)
    best = survey["bestPlays"][0]
    assert best["points"] == records[best["game"]].turns[best["turn"] - 1].score == max(t.score for t in own)


def test_a_tables_words_and_squares(report, records):
    survey = data_in(report.read_text())["tables"][0]["survey"]
    boards = ["".join(record.board().rows) for record in records]
    assert survey["covered"] == [
        sum(letter != "." for letter in square) for square in zip(*boards, strict=True)
    ]
    words = Counter(turn.move.word.upper() for record in records for turn in record.turns if turn.score)
    assert survey["different"] == len(words)
    assert all(words[word] == times for word, times in survey["commonest"])
    assert survey["commonest"][0][1] == max(words.values())


def test_an_offensive_word_is_in_no_list_of_highlights(report, league, write_report, monkeypatch):
    def highlights(path):
        data = data_in(path.read_text())
        table = data["tables"][0]["survey"]
        plays = [
            play for owner in (*data["bots"], data["tables"][0]) for play in owner["survey"]["bestPlays"]
        ]
        return {play["word"].upper() for play in plays} | dict(
            table["commonest"] + table["commonestBingos"]
        ).keys()

    before = highlights(report)
    monkeypatch.setattr(offensive, "_listed", lambda: before)
    after = highlights(write_report(league))
    assert after
    assert not after & before
