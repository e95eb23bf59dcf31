"""What every bot is started with."""

from dataclasses import replace

import pytest

from arena.packaging import toolchain
from arena.packaging.spec import BotSpec
from arena.process.limits import Limits
from tests.packaging.projects import bot_in, needs, prepare, says, write


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("shy.py", "print(*set('ABCDEFGHIJKLMNOPQRSTUVWXYZ'))"),
        pytest.param("shy.pl", '@h{"A".."Z"} = (); print keys %h', marks=needs("perl")),
    ],
)
def test_a_set_has_the_same_order_in_every_process(tmp_path, name, script):
    spec = bot_in(write(tmp_path, {name: script}) / name)
    assert says(spec) == says(spec) == says(spec, sandbox="off")


def test_so_it_has_in_a_built_in():
    command = prepare(BotSpec("random", builtin="random")).programs["random"].command
    assert command.environment["PYTHONHASHSEED"] == "0"
    assert not {"-I", "-E"} & {*command.argv}


def test_a_build_from_another_kind_of_machine_is_not_used(tmp_path, monkeypatch):
    spec = bot_in(write(tmp_path, {"bot.yml": "build: echo $$ $TMPDIR $PWD >made\nrun: cat made"}))
    here = says(spec)
    assert says(spec) == here
    monkeypatch.setattr(toolchain, "machine", lambda: "Linux x86_64 without AVX")
    assert says(spec) != here


@needs("javac")
@pytest.mark.slow
def test_the_jvms_heap_fits_the_bots_memory(tmp_path):
    heap = "System.out.println(Runtime.getRuntime().maxMemory() >> 20);"
    spec = bot_in(
        write(tmp_path, {"Bot.java": f"class Bot {{ public static void main(String[] a) {{ {heap} }} }}"})
    )
    assert 270 < int(says(replace(spec, limits=Limits(memory=500 << 20)))) <= 300
