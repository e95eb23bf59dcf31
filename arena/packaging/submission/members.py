"""Lists what a folder, a zip file or a tar file holds."""

import io
import os
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from arena.errors import ArenaError
from arena.packaging.languages import EXECUTABLE_MAGIC
from arena.packaging.submission.tree import (
    MAX_BYTES,
    MAX_FILES,
    File,
    Folder,
    Link,
    Member,
    is_clutter,
    too_large,
    write_tree,
)
from arena.reading.files import MB
from arena.reading.suggest import quoted

ARCHIVE_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")

# Clutter is skipped, but still has to be read past.
_MAX_ENTRIES_READ = 5 * MAX_FILES
_MAX_BYTES_READ = 2 * MAX_BYTES
_MAX_INDEX = 8 * MB
_MAX_LINK = 4096
_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8_NAMES = 0x800


def folder_members(folder: Path, inner: Path = Path()) -> Iterator[Member]:
    for path in sorted((folder / inner).iterdir()):
        if is_clutter(path.name):
            continue
        name = inner / path.name
        if path.is_symlink():
            end = Path(os.path.realpath(path))
            inside = end.is_relative_to(folder)
            yield Link(str(name), os.path.relpath(end, path.parent) if inside else str(end))
        elif path.is_dir():
            yield Folder(str(name))
            yield from folder_members(folder, name)
        elif path.is_file():
            yield _file_member(path, str(name))


def _file_member(path: Path, name: str) -> File:
    status = path.stat()
    return File(name, status.st_size, bool(status.st_mode & stat.S_IXUSR), lambda: path.open("rb"))


def is_archive(path: Path) -> bool:
    """By content too, since downloads lose their endings."""
    if path.name.lower().endswith((*ARCHIVE_ENDINGS, ".gz", ".bz2", ".xz")):
        return True
    with path.open("rb") as file:
        # A jar is a zip file, and a program may end in one, but each is a bot as it stands.
        program = path.suffix.lower() == ".jar" or file.read(8).startswith((b"#!", *EXECUTABLE_MAGIC))
    with reading_archive():
        return not program and (_is_tar(path) or zipfile.is_zipfile(path))


def unpack(archive: Path, root: Path) -> Path:
    """Returns the bot's folder, as `write_tree` does."""
    if archive.stat().st_size > MAX_BYTES:
        raise too_large()
    with reading_archive():
        # A tar that ends in a jar would pass for a zip, so tar is asked first.
        if _is_tar(archive):
            return write_tree(_tar_members(archive), root)
        if not zipfile.is_zipfile(archive) and tarfile.is_tarfile(archive):
            raise ArenaError("it holds no files")
        return write_tree(_zip_members(archive), root)


@contextmanager
def reading_archive() -> Iterator[None]:
    """Each decompressor has errors of its own for a damaged file, with no common base."""
    try:
        yield
    except Exception as error:
        if isinstance(error, ArenaError) or getattr(error, "errno", None):
            raise
        raise ArenaError(f"it is not a zip or tar archive, or it is damaged ({error})") from None


def _is_tar(path: Path) -> bool:
    with suppress(tarfile.ReadError), path.open("rb") as file, _GuardedTar.open(fileobj=file) as archive:
        return archive.next() is not None
    return False


class _Guarded(io.BufferedIOBase):
    """zipfile and tarfile read an index or a header whole, however large it claims to be."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int | None = -1) -> bytes:
        data = self._file.read(_MAX_INDEX + 1 if size is None or not 0 <= size <= _MAX_INDEX else size)
        if len(data) > _MAX_INDEX:
            raise _too_many()
        if self.tell() > _MAX_BYTES_READ:
            raise too_large()
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if offset < 0 and whence == os.SEEK_SET:
            raise ValueError("it points before its own start")
        if offset > _MAX_BYTES_READ:
            raise too_large()
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True


class _GuardedTar(tarfile.TarFile):
    @classmethod
    def taropen(cls, name: Any, mode: Any = "r", fileobj: Any = None, **options: Any) -> Self:
        """tarfile comes here with the decompressed stream, once it has told the compression."""
        return super().taropen(name, mode, _Guarded(fileobj), **options)


def _too_many() -> ArenaError:
    return ArenaError(f"it lists more than the limit of {MAX_FILES:,} files and folders")


def _zip_members(path: Path) -> Iterator[Member]:
    with path.open("rb") as file, zipfile.ZipFile(_Guarded(file)) as archive:
        if sum(info.file_size for info in archive.infolist()) > _MAX_BYTES_READ:
            raise too_large()
        yield from zip_members(archive)


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        name, mode = _zip_name(info), info.external_attr >> 16
        if info.flag_bits & _ZIP_ENCRYPTED:
            raise ArenaError("it needs a password. Pack it again without one.")
        if name.endswith(("/", "\\")) or stat.S_ISDIR(mode):
            yield Folder(name)
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile cannot bound its memory with the other methods.
            raise ArenaError("it uses a rare compression method. Pack it again with Deflate, the usual one.")
        elif stat.S_ISLNK(mode):
            with archive.open(info) as link:
                yield Link(name, os.fsdecode(link.read(_MAX_LINK)))
        else:
            yield File(name, info.file_size, bool(mode & stat.S_IXUSR), partial(archive.open, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    if not info.flag_bits & _ZIP_UTF8_NAMES:
        # macOS and Info-ZIP write UTF-8 without saying so.
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _tar_members(path: Path) -> Iterator[Member]:
    with path.open("rb") as file, _GuardedTar.open(fileobj=file) as archive:
        files = set()
        for count, info in enumerate(archive):
            if count > _MAX_ENTRIES_READ:
                raise _too_many()
            if info.isdir():
                yield Folder(info.name)
            elif info.issym():
                yield Link(info.name, info.linkname)
            elif info.isfile():
                files.add(info.name)
                executable = bool(info.mode & stat.S_IXUSR)
                yield File(info.name, info.size, executable, partial(archive.extractfile, info))
            elif info.islnk() and info.linkname in files:
                yield Link(info.name, os.path.relpath(f"/{info.linkname}", Path("/", info.name).parent))
            elif info.islnk():
                raise ArenaError(f"the link {quoted(info.name)} leads outside the bot's folder")
            else:
                raise ArenaError(f"{quoted(info.name)} is a device or a pipe, not a file")
        # The checksum of a compressed file is at its very end.
        while archive.fileobj and archive.fileobj.read(MB):
            pass
