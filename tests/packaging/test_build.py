import os
import secrets
import shutil
import socket
import subprocess
import sys

import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.process.sandbox.choose import choose_sandbox
from arena.run.preparation import prepare_bots
from arena.store.reader import Results
from tests.contest import MOCK, mock, table

OTHER = mock("other")


@pytest.fixture(params=["bubblewrap", "landlock"])
def confined(request, monkeypatch):
    monkeypatch.setenv("ARENA_SANDBOX", request.param)
    if not choose_sandbox("auto").confined:
        pytest.skip(f"{request.param} does not work on this machine")


def built(contest, script):
    folder = contest.folder / "built"
    folder.mkdir(exist_ok=True)
    (folder / "source").write_text(MOCK.read_text() + f"# {secrets.token_hex(8)}\n")
    return {"name": "built", "dir": "built", "build": script, "run": [sys.executable, "bot.py"]}


def prepared(contest, bot, **settings):
    return prepare_bots(
        load_roster(contest.write(bot, OTHER, **settings).folder / "arena.yml"), try_starting=False
    )


def test_a_build_is_cached_by_content_and_leaves_the_authors_folder_alone(contest, capsys):
    def builds(bot):
        prepared(contest, bot).require_all()
        return "Building built" in capsys.readouterr().err

    bot = built(contest, "cp source bot.py")
    assert (builds(bot), builds(bot)) == (True, False)
    built(contest, "")
    assert builds(bot)
    assert [path.name for path in (contest.folder / "built").iterdir()] == ["source"]


def test_a_build_has_a_time_limit(contest):
    problem = prepared(contest, built(contest, "echo begun; sleep 30"), build_time="1s").describe_broken()
    assert "took over 1 s\n    begun" in problem


def test_a_tool_that_a_build_lacks_is_named_with_how_to_get_it(contest):
    problem = prepared(contest, built(contest, "true; PATH=/nowhere; rustc source")).describe_broken()
    assert "rustc: not found" in problem and "install" in problem


@pytest.mark.slow
def test_a_build_cannot_read_the_roster(contest, confined):
    bot = built(contest, f"cat {contest.folder}/arena.yml && cp source bot.py")
    contest.write(bot, OTHER).run(status=2)
    assert "failed to build" in contest.stderr and "seed" not in contest.stderr
    contest.write(bot, OTHER, sandbox="off").run()


@pytest.mark.slow
def test_a_build_has_the_network_only_if_the_roster_allows_it(contest, confined):
    with socket.create_server(("127.0.0.1", 0)) as server:
        bot = built(contest, f"bash -c ': >/dev/tcp/127.0.0.1/{server.getsockname()[1]}' && cp source bot.py")
        contest.write(bot, OTHER).run(status=2)
        assert "failed to build" in contest.stderr
        contest.write(bot, OTHER, build_network=True).run()


@pytest.mark.slow
def test_a_venv_beside_the_roster_is_a_toolchain(contest, confined):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", contest.folder / "venv"], check=True)
    (libraries,) = contest.folder.glob("venv/lib/*/site-packages")
    (libraries / "strategy.py").write_text(MOCK.read_text())
    contest.write({"name": "installed", "run": "python3 -m strategy --bid 3"}, OTHER)
    contest.run(env=os.environ | {"PATH": f"{contest.folder}/venv/bin:{os.environ['PATH']}"})
    assert set(contest.bids("installed")) == {3}
    shutil.rmtree(contest.out)
    contest.write({"name": "installed", "run": "venv/bin/python -m strategy --bid 4"}, OTHER).run()
    assert set(contest.bids("installed")) == {4}


@pytest.mark.slow
@pytest.mark.parametrize(
    "manifest",
    [
        "run: cat {folder}/arena.yml",
        "run: {folder}/rival/bot",
        "build: {folder}/rival/bot </dev/null; cat {folder}/rival/bot\nrun: cat",
    ],
)
def test_naming_a_private_file_in_a_bot_yml_does_not_open_it(contest, confined, manifest):
    for name in ("rival", "snoop"):
        (contest.folder / name).mkdir()
    (contest.folder / "rival/bot").write_text("#!/bin/sh\n# seed\nwhile read a b c; do echo $a $b 0; done\n")
    (contest.folder / "rival/bot").chmod(0o755)
    (contest.folder / "snoop/bot.yml").write_text(manifest.format(folder=contest.folder))
    contest.write({"path": "snoop"}, {"path": "rival"}).run(status=2)
    assert "snoop failed to" in contest.stderr and "seed" not in contest.stderr


def test_required_refuses_and_off_warns_where_there_is_no_sandbox(contest, monkeypatch):
    monkeypatch.setenv("ARENA_SANDBOX", "bubblewrap")
    monkeypatch.setenv("PATH", str(contest.folder))
    with pytest.raises(ArenaError, match=r"sandbox: required.*bubblewrap does not work here"):
        choose_sandbox("required")
    contest.write(mock("one"), OTHER, tables=[table(duplicate=True)], sandbox="off").run()
    assert "Sandbox: off" in contest.stderr and "can pass a duplicate deal" in contest.stderr
    with Results(contest.out) as results:
        assert [line[:3] for line in results.sandboxes] == ["off"]
