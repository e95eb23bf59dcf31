import platform
import struct

import pytest

from arena.check.file_advice import unfit_script
from arena.errors import ArenaError
from arena.packaging import binaries
from arena.packaging.spec import BotSpec
from tests.packaging.projects import bot_in, write


def elf(machine, system=0):
    return b"\x7fELF\2\1\1" + struct.pack("<B10xH", system, machine)


WINDOWS = b"MZ" + struct.pack("<58xI", 64) + b"PE\0\0" + struct.pack("<H", 0x8664)
FOREIGN = {
    "Windows": WINDOWS,
    "macOS on ARM64": b"\xcf\xfa\xed\xfe\x0c\0\0\1",
    "macOS": b"\xca\xfe\xba\xbe\0\0\0\2",
    "Linux on ARM64": elf(183),
    "another Unix or processor": elf(62, system=9),
}


@pytest.fixture(autouse=True)
def plain_linux(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")


@pytest.mark.parametrize("built_for", FOREIGN)
def test_a_program_for_another_machine_is_named_as_such(tmp_path, built_for):
    with pytest.raises(ArenaError, match=f"built for {built_for}, and this machine is Linux on x86-64"):
        bot_in(write(tmp_path, {"bot.exe": FOREIGN[built_for]}) / "bot.exe")


@pytest.mark.parametrize("manifest", [{}, {"bot.yml": "run: ./bot.exe"}, {"bot.yml": "run: bot.exe"}])
def test_so_it_is_in_a_folder(tmp_path, manifest):
    with pytest.raises(ArenaError, match=r"bot\.exe was built for Windows"):
        bot_in(write(tmp_path, {"bot.exe": WINDOWS, "README.md": ""} | manifest))


def test_so_it_is_after_a_build(tmp_path):
    spec = BotSpec("shy", run=("./bot.exe",), build="chmod +x bot.exe", folder=tmp_path)
    assert "bot.exe was built for Windows" in unfit_script(spec, write(tmp_path, {"bot.exe": WINDOWS}))


@pytest.mark.parametrize("content", [elf(62), elf(3), b"MZ=1; echo", b"\xca\xfe\xba\xbe\0\0\0\x3d", b""])
def test_what_may_run_here_is_left_to_try(tmp_path, content):
    assert binaries.refuse_foreign(write(tmp_path, {"bot": content}) / "bot") is None


def test_the_source_beside_a_foreign_program_is_built(tmp_path):
    assert bot_in(write(tmp_path, {"bot.exe": WINDOWS, "bot.py": ""})).run == ("python3", "bot.py")
