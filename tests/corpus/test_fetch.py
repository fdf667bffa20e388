import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from yomiwake.corpus import fetch as module
from yomiwake.corpus.fetch import content_digest, fetch
from yomiwake.errors import InputError

COMMIT = "a" * 40
FILES = {"knp/a.knp": b"EOS\n", "id/train.id": b"a\n"}


def pack(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"Toy-{COMMIT}/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))


@pytest.fixture
def target(tmp_path):
    return tmp_path / "raw" / "toy"


@pytest.fixture
def run(tmp_path, target):
    for name, content in FILES.items():
        (tmp_path / "expected" / name).parent.mkdir(parents=True)
        (tmp_path / "expected" / name).write_bytes(content)
    digest = content_digest(tmp_path / "expected")
    return partial(fetch, repository="lab/Toy", commit=COMMIT, folders=["knp", "id"], sha256=digest, target=target)


@pytest.fixture
def archive(tmp_path, monkeypatch):
    monkeypatch.setenv("YOMIWAKE_CORPORA", str(tmp_path / "archives"))
    return tmp_path / "archives" / f"Toy-{COMMIT}.tar.gz"


@pytest.fixture
def download(tmp_path, monkeypatch):
    """The file that a stand-in for GitHub serves."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setattr(module, "GITHUB", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield tmp_path / "site/lab/Toy/archive" / f"{COMMIT}.tar.gz"
    server.shutdown()
    server.server_close()


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_downloads_only_the_wanted_folders_and_only_once(run, download, target):
    pack(download, FILES | {"README.md": b"hello", "knp/../../outside": b"x"})
    run()
    download.unlink()
    run()
    assert files_of(target.parent) == {f"toy/{name}": content for name, content in FILES.items()}


def test_a_failed_download_names_the_variable(run, download):
    with pytest.raises(InputError, match=r"download of .* failed .*404.* YOMIWAKE_CORPORA"):
        run()


def test_a_local_archive_mends_a_changed_copy(run, archive, target):
    pack(archive, FILES)
    run()
    (target / "knp/extra.knp").touch()
    run()
    assert files_of(target) == FILES


def test_other_content_is_refused_and_nothing_is_lost(run, archive, target):
    pack(archive, FILES | {"knp/a.knp": b"changed"})
    target.mkdir(parents=True)
    (target / "old").write_bytes(b"kept")
    with pytest.raises(InputError, match="does not hold the expected files of lab/Toy"):
        run()
    assert files_of(target.parent) == {"toy/old": b"kept"}


def test_a_missing_or_damaged_archive_is_named(run, archive):
    with pytest.raises(InputError, match=r"YOMIWAKE_CORPORA is set, but there is no .*Toy-a+\.tar\.gz"):
        run()
    pack(archive, FILES)
    archive.write_bytes(archive.read_bytes()[:60])
    with pytest.raises(InputError, match="is damaged"):
        run()
