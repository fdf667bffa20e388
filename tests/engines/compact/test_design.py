import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from yomiwake import Analyzer, BundleError
from yomiwake.engines.compact.analysers import parses
from yomiwake.engines.compact.design import FORMAT_1, Design
from yomiwake.runtime.bundle import open_bundle, seal_bundle

FIRST = Path(__file__).parents[2] / "stored" / "compact-1"


def with_design(tmp_path, **changes):
    folder = shutil.copytree(FIRST, tmp_path / "bundle")
    design = replace(FORMAT_1, **changes).to_settings()
    return seal_bundle(folder, kind="compact", settings={**open_bundle(FIRST).settings, "design": design})


def test_a_bundle_of_format_1_has_the_first_design_and_runs_nothing_else(monkeypatch):
    assert Design.of(open_bundle(FIRST)) == FORMAT_1
    monkeypatch.delattr(parses, "ask_haqumei")
    assert Analyzer(FIRST).analyze("犬が走った").reading == "いぬがはしった"


def test_a_name_from_a_later_release_is_refused(tmp_path):
    with pytest.raises(BundleError, match=r"needs text_features 'accent'.*upgrade"):
        Analyzer(with_design(tmp_path, text_features=["character", "accent"])).analyze("犬")
