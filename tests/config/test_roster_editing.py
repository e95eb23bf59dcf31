import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from arena.config.editing import with_bots
from arena.errors import ArenaError

# Each is the roster afterwards, with what is new between « and », and what is gone between ‹ and ›.
ADDED = [
    "# top\nbots:  # all\n  - random  # house\n«  - name: new\n    path: bots/new\n»\n# next\nseed: 1\n",
    "bots:\n- builtin: random\n  # copies: 2\n«- name: new\n  path: bots/new\n»# - hunter\n",
    "bots:\n    -   builtin: random«\n    -   name: new\n        path: bots/new»",
    "bots:\n  - random\n\n  - hunter\n«\n  - name: new\n    path: bots/new\n»",
    "bots:\n  - {builtin: random}\n«  - {name: new, path: bots/new}\n»",
    "bots:\n  -\n    builtin: random\n«  - name: new\n    path: bots/new\n»",
    "bots:\n  - run: x\n    build: |\n      make\n«  - name: new\n    path: bots/new\n»\nseed: 1\n",
    "bots:\n  - builtin: random\n    name:\tZoë 🎲\n«  - name: new\n    path: bots/new\n»",
    "bots: [random, hunter«, {name: new, path: bots/new}»]  # two\n",
    "bots: [\n  random«,\n  {name: new, path: bots/new}»,  # one\n]\n",
    "bots:‹ []›  # none yet\n«  - name: new\n    path: bots/new\n»seed: 1\n",
    "bots:\n«  - name: new\n    path: bots/new\n»  # - random\n",
    "seed: 1\n«bots:\n  - name: new\n    path: bots/new\n»",
    "«bots:\n  - name: new\n    path: bots/new\n»",
]
REPLACED = [
    "bots:\n  - name: new  # hers\n    path: ‹old›«bots/new»  # v1\n    move_time: 2s\n  - random\n",
    "bots:\n  - «name: new\n    »path: ‹'old one'›«bots/new»\n    copies: 2\n",
    "bots:\n  - ‹dir: old›«path: bots/new»\n‹    build: |\n      make\n›    name: new\n    ‹run: x ›# hi\n",
    "bots:\n  - {name: new, path: ‹old›«bots/new», ranked: no}\n",
    "bots:\n  - {name: new, ‹dir: old, run: x›«path: bots/new»}\n",
    "bots: [‹old›«{name: new, path: bots/new}», random]\n",
]


def with_bot(roster, name, path, replacing=None, extra=None):
    keys = {"name": name, "path": path, **(extra or {})}
    return with_bots(roster, [keys], {}) if replacing is None else with_bots(roster, [], {replacing: keys})


def without(text, marks):
    first, *others = text.split(marks[0])
    kept = first + "".join(part.partition(marks[1])[2] for part in others)
    return kept.translate(dict.fromkeys(map(ord, "«»‹›")))


@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]
)
@pytest.mark.parametrize("marked", ADDED[:-1] + REPLACED)
def test_only_the_entry_changes(tmp_path, marked, newline, encoding):
    before, after = (without(marked, marks).replace("\n", newline) for marks in ("«»", "‹›"))
    roster = tmp_path / "arena.yml"
    roster.write_bytes(before.encode(encoding))
    assert with_bot(roster, "new", "bots/new", 0 if marked in REPLACED else None) == after.encode(encoding)


def test_an_empty_file_gains_a_list(tmp_path):
    (tmp_path / "arena.yml").touch()
    assert with_bot(tmp_path / "arena.yml", "new", "bots/new").decode() == without(ADDED[-1], "‹›")


def test_json_stays_json(tmp_path):
    (tmp_path / "arena.yml").write_text(json.dumps({"bots": ["random"]}, indent=2))
    changed = json.loads(with_bot(tmp_path / "arena.yml", "new", "bots/new"))
    assert changed == {"bots": ["random", {"name": "new", "path": "bots/new"}]}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_any_name_stays_text_for_any_yaml_reader(tmp_path, encoding):
    roster = tmp_path / "arena.yml"
    roster.write_bytes("bots:  # café\n  - random\n".encode(encoding))
    odd = st.sampled_from(["no", "007", "null", "a: b", "x\nseed: 1", "*a", "#", "名前"])

    @given(odd | st.text(st.characters(min_codepoint=1, max_codepoint=0xD7FF), min_size=1))
    def check(name):
        changed = yaml.safe_load(with_bot(roster, name, "bots/x").decode(encoding))
        assert changed == {"bots": ["random", {"name": name, "path": "bots/x"}]}

    check()


def test_a_change_that_would_reach_another_bot_is_refused(tmp_path):
    (tmp_path / "arena.yml").write_text("bots:\n- &a {name: a, path: old}\n- {<<: *a, name: b}\n")
    with pytest.raises(ArenaError, match="without disturbing"):
        with_bot(tmp_path / "arena.yml", "a", "bots/a", 0)


@pytest.mark.parametrize(
    ("marked", "replacing"),
    [
        ("bots:\n  - random\n«  - name: new\n    path: bots/new\n    from: b.zip\n»", None),
        ("bots:\n  - name: new  # hers\n    path: bots/new«\n    from: b.zip»\n    copies: 2\n", 0),
        ("bots:\n  - ‹from: a.zip›«path: bots/new\n    from: b.zip»\n    name: new\n‹    path: old\n›", 0),
        ("bots: [{name: new, path: bots/new, from: ‹a›«b».zip, copies: '2'}]\n", 0),
    ],
)
def test_extra_keys_are_set_with_the_path(tmp_path, marked, replacing):
    (tmp_path / "arena.yml").write_text(without(marked, "«»"))
    changed = with_bot(tmp_path / "arena.yml", "new", "bots/new", replacing, {"from": "b.zip"})
    assert changed.decode() == without(marked, "‹›")


@pytest.mark.parametrize("flow", [False, True, None])
def test_many_entries_are_added_changed_and_removed_at_once(tmp_path, flow):
    ann, bo = {"name": "Lee, Ann", "id": "007"}, {"name": "Bø"}
    before = [{"name": name, "path": name, "people": [bo.copy()], "late": True} for name in "abcd"]
    (tmp_path / "arena.yml").write_text("# ours\n" + yaml.dump({"bots": before}, default_flow_style=flow))
    added = [{"name": name, "path": name, "people": [ann.copy()], "late": True} for name in "ef"]
    changed = {
        0: None,
        1: {"people": [ann], "late": None},
        2: {"path": "c2", "people": [bo, ann], "late": True},
        3: None,
    }
    text = with_bots(tmp_path / "arena.yml", added, changed).decode()
    assert text.startswith("# ours\n")
    assert yaml.safe_load(text)["bots"] == [
        {"name": "b", "path": "b", "people": [ann]},
        {"name": "c", "path": "c2", "people": [bo, ann], "late": True},
        *added,
    ]
