import re
import subprocess
from pathlib import Path

import pytest

from arena.packaging.snapshot import take_snapshot
from arena.packaging.spec import BotSpec
from arena.packaging.toolchain import toolchains
from arena.process.sandbox.policy import Policy
from arena.process.sandbox.syscalls import NUMBERS


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
        (folder / name).chmod(0o755)


def test_a_private_path_inside_a_readable_one_is_left_out_of_the_grants(tmp_path):
    make(tmp_path, "tools/lib/a", "tools/contest/arena.yml", "tools/contest/venv/b")
    (tmp_path / "tools/link").symlink_to("contest")
    policy = Policy.of([tmp_path / "tools", tmp_path / "tools/contest/venv"], [tmp_path / "tools/contest"])
    inside = sorted(str(path.relative_to(tmp_path)) for path in policy.grants() if tmp_path in path.parents)
    assert inside == ["tools/contest/venv", "tools/lib"]


@pytest.mark.skipif(not Path("/etc/shadow").exists(), reason="needs /etc/shadow")
def test_what_etc_keeps_from_other_users_is_hidden():
    assert Path("/etc/shadow") in Policy.of([], []).hidden


def test_a_toolchain_in_the_home_folder_opens_nothing_else_of_it(tmp_path, monkeypatch):
    node = ".nvm/versions/node/v20"
    make(tmp_path, f"{node}/bin/node", f"{node}/lib/x", ".cargo/bin/rustc", ".cargo/credentials.toml")
    make(tmp_path, ".rustup/x", ".local/bin/go", ".local/lib/x", ".local/share/mail")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("RUSTUP_HOME", raising=False)
    monkeypatch.setenv("PATH", ":".join(f"{tmp_path}/{prefix}/bin" for prefix in (node, ".cargo", ".local")))
    granted = toolchains([], tmp_path, [])
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    hidden = {path.name for path in files if not granted & {path, *path.parents}}
    assert hidden == {"credentials.toml", "mail"}


def test_a_bots_own_link_or_first_line_cannot_open_the_users_files(tmp_path):
    make(tmp_path, "private/bin/tool", "private/lib/x", "private/diary", "bot/script")
    (tmp_path / "bot/link").symlink_to(tmp_path / "private/diary")
    (tmp_path / "bot/script").write_text(f"#!{tmp_path}/private/bin/tool\n")
    assert not [
        path for path in toolchains(["./link", "./script"], tmp_path / "bot", []) if tmp_path in path.parents
    ]


def test_a_bot_without_a_folder_of_its_own_gets_only_the_files_that_it_names(tmp_path):
    make(tmp_path, "bot.py", "weights.txt", "diary.txt", "arena.yml")
    spec = BotSpec(
        "b", run=("python3", "bot.py", "--use=weights.txt", "arena.yml"), folder=tmp_path, owns_folder=False
    )
    assert list(take_snapshot(spec, {tmp_path / "arena.yml"}).files) == ["bot.py", "weights.txt"]


@pytest.mark.parametrize(("column", "header"), [(0, "asm/unistd_64.h"), (1, "asm-generic/unistd.h")])
def test_system_call_numbers_are_the_kernels(column, header):
    listed = subprocess.run(
        f"cpp -dM -include {header} /dev/null", shell=True, capture_output=True, text=True
    )
    if listed.returncode:
        pytest.skip(f"needs {header}")
    kernel = {name: int(number) for name, number in re.findall(r"__NR(?:3264)?_(\w+) (\d+)\n", listed.stdout)}
    ours = {name: numbers[column] for name, numbers in NUMBERS.items() if name in kernel}
    assert len(ours) > 50 and ours == {name: kernel[name] for name in ours}
