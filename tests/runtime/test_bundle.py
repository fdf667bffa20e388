import json

import pytest

from yomiwake.engines.load import load_engine
from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import FORMAT_VERSION, MANIFEST, open_bundle, seal_bundle


@pytest.fixture
def bundle(tmp_path):
    (tmp_path / "weights.bin").write_bytes(b"1234")
    return seal_bundle(tmp_path, kind="senses", settings={"beam": 1}, provenance={"git": "abc"})


def edit(bundle, **changes):
    path = bundle.folder / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_sealed_bundle_opens(bundle):
    assert open_bundle(bundle.folder) == bundle


def test_the_digest_follows_the_model_and_not_its_provenance(bundle):
    assert seal_bundle(bundle.folder, kind="senses", settings={"beam": 1}).digest == bundle.digest
    assert seal_bundle(bundle.folder, kind="senses", settings={"beam": 2}).digest != bundle.digest


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda b: (b.folder / MANIFEST).unlink(), "no model bundle at"),
        (lambda b: (b.folder / MANIFEST).write_text("{"), "is not a manifest"),
        (lambda b: (b.folder / MANIFEST).write_text("[]"), "is not a manifest"),
        (lambda b: (b.folder / "weights.bin").unlink(), "it lacks weights.bin"),
        (lambda b: (b.folder / "weights.bin").write_bytes(b"12"), "weights.bin does not match its checksum"),
        (lambda b: edit(b, checksums={"../outside": ""}), "it lacks ../outside"),
        (lambda b: edit(b, format_version=FORMAT_VERSION + 1), "upgrade yomiwake"),
    ],
)
def test_damage_is_named(bundle, damage, message):
    damage(bundle)
    with pytest.raises(BundleError, match=message):
        open_bundle(bundle.folder)


def test_another_kind_of_model_is_not_taken_for_an_analyser(bundle):
    with pytest.raises(BundleError, match="does not analyse text"):
        load_engine(bundle)
