import sys

import pytest

from yomiwake.lexicon.haqumei import _load


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere haqumei ignores XDG_CACHE_HOME")
def test_a_folder_that_cannot_be_written_is_an_error_of_the_system_and_not_of_the_bundle(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "cache"))
    with pytest.raises(OSError, match=r"\(Not a directory\).*XDG_CACHE_HOME"):
        _load()
