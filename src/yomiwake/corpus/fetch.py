"""Fetches folders of a GitHub repository at one commit, and checks them by their content."""

import hashlib
import os
import shutil
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path, PurePosixPath

from yomiwake.errors import InputError

LOCAL_ARCHIVES = "YOMIWAKE_CORPORA"
GITHUB = "https://github.com"


def fetch(*, repository: str, commit: str, folders: Sequence[str], sha256: str, target: Path) -> None:
    """Make ``target`` hold the ``folders`` of ``repository`` (owner/name), whose ``content_digest`` is ``sha256``.

    The archive comes from the folder that ``YOMIWAKE_CORPORA`` names, when that is set, and else from GitHub.
    A target that is already right is left alone, and so is any target when the fetch fails.
    """
    if target.is_dir() and content_digest(target) == sha256:
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".fetch-") as scratch:
        archive = _archive(repository, commit, Path(scratch))
        unpacked = Path(scratch) / "files"
        _unpack(archive, folders, unpacked)
        if (found := content_digest(unpacked)) != sha256:
            raise InputError(
                f"{archive.name} does not hold the expected files of {repository}: "
                f"their sha256 is {found}, and the settings pin {sha256}"
            )
        shutil.rmtree(target, ignore_errors=True)
        unpacked.rename(target)


def content_digest(folder: Path) -> str:
    """The SHA-256 of what ``sha256sum`` prints for the folder's files, sorted by relative path."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    lines = (f"{hashlib.sha256(files[name].read_bytes()).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _archive(repository: str, commit: str, scratch: Path) -> Path:
    name = f"{repository.rpartition('/')[2]}-{commit}.tar.gz"
    url = f"{GITHUB}/{repository}/archive/{commit}.tar.gz"
    if folder := os.environ.get(LOCAL_ARCHIVES):
        archive = Path(folder).expanduser() / name
        if not archive.is_file():
            raise InputError(f"{LOCAL_ARCHIVES} is set, but there is no {archive.absolute()}: save {url} there")
        return archive
    try:
        with urllib.request.urlopen(url, timeout=30) as response, (scratch / name).open("wb") as file:
            shutil.copyfileobj(response, file)
    except (OSError, HTTPException) as error:
        raise _download_error(url, name, error) from error
    return scratch / name


def _download_error(url: str, name: str, error: Exception) -> InputError:
    return InputError(
        f"the download of {url} failed ({error}). "
        f"To work offline, save it as {name} in a folder and set {LOCAL_ARCHIVES} to that folder."
    )


def _unpack(archive: Path, folders: Sequence[str], target: Path) -> None:
    """Write the regular files under ``folders``, without the archive's top folder."""
    target.mkdir()
    try:
        with tarfile.open(archive, "r|gz") as tar:
            for member in tar:
                name = PurePosixPath(*PurePosixPath(member.name).parts[1:])
                wanted = ".." not in name.parts and any(name.is_relative_to(folder) for folder in folders)
                if wanted and member.isfile() and (content := tar.extractfile(member)):
                    (target / name).parent.mkdir(parents=True, exist_ok=True)
                    (target / name).write_bytes(content.read())
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(
            f"{archive.name} is damaged ({error}): fetch it again, or set {LOCAL_ARCHIVES} to a folder with a good copy"
        ) from error
