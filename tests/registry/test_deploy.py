import pytest

from yomiwake.errors import BundleError, InputError
from yomiwake.registry import deploy as module
from yomiwake.registry.deploy import deploy
from yomiwake.runtime.bundle import open_bundle, seal_bundle


@pytest.fixture
def bundles(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name / "graphs").mkdir(parents=True)
        (tmp_path / name / "graphs" / f"{name}.onnx").write_text(name)
    return [seal_bundle(tmp_path / name, kind="compact", settings={}) for name in ("old", "new")]


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_bundle_replaces_another_and_leaves_nothing_behind(bundles, tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(module, "_exchange", lambda *_: False)
    target = tmp_path / "srv" / "model"
    for bundle in bundles:
        assert deploy(bundle, target).digest == bundle.digest
    assert {path.name for path in target.parent.rglob("*")} == {"model", "graphs", "new.onnx", "manifest.json"}


def test_a_bad_copy_leaves_the_old_bundle(bundles, tmp_path):
    old, new = bundles
    deploy(old, tmp_path / "model")
    new.file("graphs/new.onnx").write_text("cut sh")
    with pytest.raises(BundleError, match="checksum"):
        deploy(new, tmp_path / "model")
    assert open_bundle(tmp_path / "model").digest == old.digest


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_other_files_are_never_replaced(bundles, name):
    old, new = bundles
    (old.folder / name).write_text("{}")
    for target in (old.folder, old.folder / name):
        with pytest.raises(InputError, match="no part of a bundle"):
            deploy(new, target)
    assert (old.folder / name).read_text() == "{}"
