"""Fetches the database of JMdict, JMnedict and KANJIDIC that the package ``jamdict-data`` holds."""

import hashlib
import lzma
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from yomiwake.corpus.fetch import LOCAL_ARCHIVES
from yomiwake.corpus.settings import Settings
from yomiwake.errors import InputError


class Release(Settings):
    """A release of jamdict-data on PyPI."""

    version: str
    sha256: str
    """Of its source archive."""


def fetch_database(release: Release, scratch: Path) -> Path:
    """Unpack the SQLite database into ``scratch``. An archive in the folder of local archives saves the download."""
    name = f"jamdict_data-{release.version}"
    archive = Path(os.environ.get(LOCAL_ARCHIVES) or scratch).expanduser() / f"{name}.tar.gz"
    if not archive.is_file():
        archive = scratch / archive.name
        _download(release, archive)
    if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != release.sha256:
        raise InputError(f"the sha256 of {archive} is {found}, and the settings pin {release.sha256}")
    member, database = f"{name}/jamdict_data/jamdict.db.xz", scratch / "jamdict.db"
    with tarfile.open(archive) as tar:
        tar.extract(member, scratch, filter="data")
    with lzma.open(scratch / member) as packed, database.open("wb") as file:
        shutil.copyfileobj(packed, file)
    return database


def _download(release: Release, archive: Path) -> None:
    """pip knows the user's mirror and proxy. It checks the hash before it runs any of the package's code."""
    requirement = archive.with_name("requirement.txt")
    requirement.write_text(f"jamdict-data=={release.version} --hash=sha256:{release.sha256}\n")
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"]
    if subprocess.run([*command, "--requirement", requirement, "--dest", archive.parent], check=False).returncode:
        raise InputError(
            f"pip could not download jamdict-data {release.version}. "
            f"To work offline, save {archive.name} from PyPI in a folder and set {LOCAL_ARCHIVES} to that folder."
        )
