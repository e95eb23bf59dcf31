import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError

BOT = """\
while read -r verb id _; do
  case $verb in
    ready) echo "ready $id" ;;
    bid) echo "bid $id $((ARENA_PARAM_BASE + ARENA_PARAM_EXTRA_BID))" ;;
    word) echo "word $id -" ;;
  esac
done
"""


def test_params_reach_the_bot_and_a_resume_compares_them(contest):
    (contest.folder / "bot").mkdir()
    (contest.folder / "bot/go.sh").write_text(BOT)
    manifest = "build: 'true'\nrun: sh go.sh\nparams: {base: 1, extra-bid: 2}"
    (contest.folder / "bot/bot.yml").write_text(manifest)

    def write(extra):
        return contest.write({"path": "bot"}, {"name": "bold", "path": "bot", "params": {"EXTRA_BID": extra}})

    write(5).run()
    assert (set(contest.bids("bot")), set(contest.bids("bold"))) == ({3}, {6})
    assert contest.stderr.count("Building") <= 1
    assert "bot bold: params has changed" in write(6).run(status=2).stderr


def params_of(folder, text):
    (folder / "arena.yml").write_text(
        f"wordlist: common\nbots:\n- hunter\n- builtin: random\n  params: {text}"
    )
    return load_roster(folder / "arena.yml").bots[1].params


def test_values_stay_as_they_were_typed(tmp_path):
    typed = params_of(tmp_path, "{a: 0.10, b: no, c: 007, d: '$(x) é', e: ''}")
    assert typed == {"a": "0.10", "b": "no", "c": "007", "d": "$(x) é", "e": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level=3", "needs `name: value` lines"),
        ("{a: [1, 2]}", "one number or text for `a`"),
        ("{'a=b': 1}", "has the name `a=b`"),
        ("{max-bid: 1, MAX_BID: 2}", "two names for one parameter"),
        ("{a: &x " + "x" * 9000 + ", b: *x, c: *x}", "limit of 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_params_are_refused_with_their_line(tmp_path, text, message):
    with pytest.raises(ArenaError, match=f"arena.yml:5: `params` .*{message}"):
        params_of(tmp_path, text)
