import errno
import io
import os
import shutil
import stat
import subprocess
import tarfile
import zipfile

import pytest

from arena.config.named_bots import load_named_bots
from arena.errors import ArenaError
from arena.packaging.submission import git, members, tree
from arena.packaging.submission.unpacking import unpack_file, unpack_submission
from tests.packaging.projects import write

BOT = {"bot.yml": "name: shy\nrun: ./go\n", "go": "#!/bin/sh\n", "data/é.txt": "x"}
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture
def unpacked(tmp_path_factory, tmp_path):
    return lambda source: unpack_submission(
        str(source), tmp_path_factory.mktemp("scratch"), tmp_path / "arena.yml"
    )


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def make_zip(path, files, links=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, target in (links or {}).items():
            info = zipfile.ZipInfo(name)
            info.external_attr = stat.S_IFLNK << 16
            archive.writestr(info, target)
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def make_tar(path, files, links=None, kind=tarfile.SYMTYPE, mode="w:gz"):
    with tarfile.open(path, mode) as archive:
        for name, target in (links or {}).items():
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, target
            archive.addfile(info)
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return path


either_archive = pytest.mark.parametrize("make", [make_zip, make_tar])


@either_archive
@pytest.mark.parametrize("wrapping", ["", "./", "shy/", "homework/shy/", "shy\\"])
def test_an_archive_works_as_people_make_it(unpacked, tmp_path, make, wrapping):
    clutter = {"__MACOSX/shy/._go": "", ".DS_Store": "", f"{wrapping}._go": "", f"{wrapping}.git/HEAD": ""}
    bot = unpacked(make(tmp_path / "download", {wrapping + name: BOT[name] for name in BOT} | clutter))
    assert contents(bot.folder) == BOT
    assert os.access(bot.folder / "go", os.X_OK)
    assert (bot.own_name, bot.path_name) == ("shy", "download")


@pytest.mark.parametrize(("ending", "mode"), [(".tar", "w"), (".TGZ", "w:gz"), (".tar.xz", "w:xz")])
def test_a_bot_without_a_manifest_is_named_after_its_archive(unpacked, tmp_path, ending, mode):
    files = {"README.md": "", "src/bot.py": ""}
    bot = unpacked(make_tar(tmp_path / f"ann.lee{ending}", files, mode=mode))
    assert (bot.own_name, bot.path_name, bot.spec.run) == (None, "ann.lee", ("python3", "bot.py"))


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
@pytest.mark.parametrize("wrapping", ["PKbot/", "BZh91AY/"])
def test_a_tar_is_a_tar_whatever_it_begins_and_ends_with(unpacked, tmp_path, wrapping, mode):
    write(tmp_path / "bot", BOT)
    jar = make_zip(tmp_path / "bot/zz.jar", {"A.class": ""})
    with tarfile.open(tmp_path / "download", mode, format=tarfile.GNU_FORMAT) as archive:
        archive.add(tmp_path / "bot", wrapping)
    bot = unpacked(tmp_path / "download")
    assert (bot.own_name, (bot.folder / "zz.jar").read_bytes()) == ("shy", jar.read_bytes())


def test_a_compressed_header_that_claims_to_be_huge_is_refused(unpacked, tmp_path):
    with pytest.raises(ArenaError, match="limit"):
        unpacked(make_tar(tmp_path / "bot.tgz", {"x" * (9 << 20): ""}))


@pytest.mark.parametrize(
    ("file_name", "saved"),
    [
        ("shy.py", "shy.py"),
        ("C:\\me\\shy.py", "shy.py"),
        ("../../shy.py", "shy.py"),
        ("file:///nowhere/shy.py", "shy.py"),
        ("é" * 300 + ".py", "é" * 57 + ".py"),
    ],
)
def test_an_uploaded_file_is_only_its_bytes_whatever_it_is_called(tmp_path, file_name, saved):
    write(tmp_path, {"uploads/7": "pass", "uploads/bot.yml": "run: python3 shy.py", "scratch/.keep": ""})
    bot = unpack_file(tmp_path / "uploads/7", tmp_path / "scratch", file_name)
    assert (contents(bot.folder), bot.spec.run) == ({saved: "pass"}, ("python3", saved))


def test_an_uploads_error_names_no_path_of_this_machine(tmp_path):
    with pytest.raises(ArenaError, match=r"language notes\.txt is in"):
        unpack_file(write(tmp_path, {"7": "hello"}) / "7", tmp_path, "notes.txt")


def test_a_full_disk_is_not_blamed_on_the_upload_but_a_long_name_is(tmp_path, tmp_path_factory, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(ArenaError, match="too long"):
        unpack_file(make_zip(tmp_path / "a.zip", {"x" * 300: ""}), tmp_path_factory.mktemp("scratch"))
    monkeypatch.setattr(tree, "_write_file", full)
    with pytest.raises(OSError, match="No space"):
        unpack_file(make_zip(tmp_path / "a.zip", BOT), tmp_path_factory.mktemp("scratch"))


def test_an_empty_archive_is_not_called_damaged(unpacked, tmp_path):
    with pytest.raises(ArenaError, match="holds no files"):
        unpacked(make_tar(tmp_path / "bot.tgz", {}))


def test_a_starters_name_does_not_count(unpacked, tmp_path):
    assert unpacked(write(tmp_path / "ann", BOT | {"bot.yml": "name: bash\nrun: ./go"})).own_name is None


def test_a_single_file_comes_without_its_neighbours(unpacked, tmp_path):
    write(tmp_path, {"shy.py": "pass", "secret.txt": ""})
    assert contents(unpacked(tmp_path / "shy.py").folder) == {"shy.py": "pass"}


def test_a_script_keeps_its_own_copy_of_the_library(unpacked, tmp_path):
    files = {"shy.py": "from player import Player", "player.py": "# changed"}
    assert contents(unpacked(write(tmp_path, files) / "shy.py").folder) == files


@either_archive
@pytest.mark.parametrize(
    "name", ["../out", "a/../../out", "..\\out", "C:\\out", "{tmp}/out", ".git/../../out"]
)
def test_a_path_that_leads_outside_is_refused(tmp_path, make, name):
    archive = make(tmp_path / "bot", BOT | {name.format(tmp=tmp_path): "x"})
    with pytest.raises(ArenaError, match="leads outside"):
        members.unpack(archive, tmp_path / "files")
    assert not (tmp_path / "out").exists()


@either_archive
@pytest.mark.parametrize(
    ("links", "files"),
    [
        ({"up": "../arena.yml"}, {}),
        ({"up": "{tmp}"}, {}),
        ({"here": ".", "up": "here/.."}, {}),
        ({"up": ".."}, {"up/out": "x"}),
        ({"up": "..", "up/out": "x"}, {}),
        ({"./go": "../out"}, {}),
    ],
)
def test_a_link_that_leads_outside_is_refused(tmp_path, make, links, files):
    links = {name: target.format(tmp=tmp_path) for name, target in links.items()}
    with pytest.raises(ArenaError, match="the link"):
        members.unpack(make(tmp_path / "bot", BOT | files, links), tmp_path / "files")
    assert not os.path.lexists(tmp_path / "out")


@either_archive
def test_a_link_within_the_bot_survives_a_move(unpacked, tmp_path, make):
    bot = unpacked(make(tmp_path / "bot", BOT, {"data/again": "../../files/go", "loop": "loop"}))
    assert contents(bot.folder.rename(tmp_path / "moved")) == BOT | {"data/again": BOT["go"]}


def test_a_folder_cannot_link_to_the_organisers_files(unpacked, tmp_path):
    (write(tmp_path / "bot", BOT) / "peek").symlink_to(write(tmp_path, {"arena.yml": ""}) / "arena.yml")
    with pytest.raises(ArenaError, match=r"the link `peek`.*leads outside"):
        unpacked(tmp_path / "bot")


def test_a_bot_runs_only_its_own_program_or_an_installed_one(unpacked, tmp_path):
    rival = write(tmp_path / "rival", BOT) / "go"
    for program in (rival, "../rival/go"):
        with pytest.raises(ArenaError, match="outside its folder"):
            unpacked(write(tmp_path / "bot", {"bot.yml": f"run: {program}"}))
    shell = shutil.which("sh")
    assert unpacked(write(tmp_path / "bot", {"bot.yml": f"run: {shell}"})).spec.run == (shell,)


@pytest.mark.parametrize(("kind", "message"), [(tarfile.LNKTYPE, "outside"), (tarfile.FIFOTYPE, "a pipe")])
def test_hard_links_outward_and_pipes_are_refused(unpacked, tmp_path, kind, message):
    with pytest.raises(ArenaError, match=message):
        unpacked(make_tar(tmp_path / "bot.tgz", BOT, {"odd": "../arena.yml"}, kind))


def test_a_file_past_the_size_limit_is_refused_before_it_is_written(tmp_path):
    header = tarfile.TarInfo("big")
    header.size = tree.MAX_BYTES + 1
    (tmp_path / "bot.tar").write_bytes(header.tobuf() + bytes(1024))
    with pytest.raises(ArenaError, match="limit of 256 MB"):
        members.unpack(tmp_path / "bot.tar", tmp_path / "files")
    assert contents(tmp_path / "files") == {}


@either_archive
def test_too_many_files_are_refused(unpacked, tmp_path, make, monkeypatch):
    monkeypatch.setattr(tree, "MAX_FILES", 2)
    with pytest.raises(ArenaError, match="limit of 2 files"):
        unpacked(make(tmp_path / "bot", BOT))


@either_archive
def test_a_cut_or_corrupted_archive_never_yields_wrong_contents(unpacked, tmp_path, make):
    whole = make(tmp_path / "bot.zip", BOT).read_bytes()
    refused = 0
    for at in range(0, len(whole), 3):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            (tmp_path / "bot.zip").write_bytes(damaged)
            try:
                assert contents(unpacked(tmp_path / "bot.zip").folder).items() <= BOT.items()
            except ArenaError:
                refused += 1
    assert refused > len(whole) / 3


def test_the_rosters_own_folder_and_a_folder_of_submissions_are_refused(unpacked, tmp_path):
    write(tmp_path / "inbox", {"loose.py": "", "ann.zip": "", "bob/bot.yml": ""})
    with pytest.raises(ArenaError, match="holds the roster itself"):
        unpacked(tmp_path)
    with pytest.raises(ArenaError, match=r"inbox/\*"):
        unpacked(tmp_path / "inbox")


@pytest.fixture
def repository(tmp_path):
    """Has BOT at the tag v1, a later commit, and a change that is not committed."""
    folder = write(tmp_path / "ann.git", BOT | {".gitattributes": "go export-ignore\n"})
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]

    def run(*arguments):
        return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()

    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "First"], ["tag", "v1"]):
        run(*step)
    write(folder, {"data/é.txt": "second"})
    run("commit", "-qam", "Second")
    write(folder, {"data/é.txt": "uncommitted"})
    return folder, run("rev-parse", "v1")


@needs_git
def test_a_git_url_gives_the_files_of_one_commit(unpacked, repository):
    folder, first = repository
    latest = unpacked(folder.as_uri())
    assert (latest.path_name, contents(latest.folder)["data/é.txt"]) == ("ann", "second")
    assert not (latest.folder / ".git").exists()
    for source in (f"{folder.as_uri()}#v1", f"{folder.as_uri()}#{first}", f"{folder}#v1"):
        tagged = unpacked(source)
        assert tagged.commit == first
        assert contents(tagged.folder).items() >= BOT.items()
    assert contents(unpacked(folder).folder)["data/é.txt"] == "uncommitted"


@needs_git
def test_a_command_that_names_bots_takes_a_git_url(repository):
    (spec,), _ = load_named_bots([f"{repository[0].as_uri()}#v1"], None)
    assert (spec.name, contents(spec.folder)["data/é.txt"]) == ("shy", "x")


@needs_git
@pytest.mark.parametrize(
    ("ending", "message"), [("-gone", "git fetch failed"), ("#v9", "v9"), ("#--all", "must be a branch")]
)
def test_a_bad_git_url_is_explained(unpacked, repository, ending, message):
    with pytest.raises(ArenaError, match=message):
        unpacked(repository[0].as_uri() + ending)


def test_a_token_in_a_url_is_never_shown():
    assert git.without_credentials("https://ann:token@host.invalid/a.git") == "https://host.invalid/a.git"
