import pytest

from yomiwake.support import sources

FILES = {
    "script.py": "import beside\nfrom yomiwake.words import read\nread(beside)\n",
    "beside.py": "LIMIT = 10\n",
    "yomiwake/words.py": '''"""Words."""
from yomiwake.kana import SMALL, shift
TABLE = {}
TABLE["a"] = "b"
def read(text: str) -> str:
    """Read."""
    from yomiwake.late import finish
    return finish(_helper(text), "table.tsv", "yomiwake.named")
def _helper(text):
    return shift(text, 96)
def write(text):
    return SMALL + text
@registered
def plugin():
    return "plugged"
''',
    "yomiwake/kana.py": "SMALL = 'ゃ'\nclass Shift:\n    by: int = 1\nshift = Shift()\n",
    "yomiwake/late.py": "def finish(*parts):\n    return parts[0]\n",
    "yomiwake/named.py": "ENGINE = 'first'\n",
    "yomiwake/table.tsv": "row",
}


@pytest.fixture
def changes(tmp_path, monkeypatch):
    """Whether the script's digest changes when one text replaces another."""
    monkeypatch.setattr(sources, "PACKAGE", tmp_path / "yomiwake")
    sources.PACKAGE.mkdir()

    def digest(old, new):
        for name, text in FILES.items():
            (tmp_path / name).write_text(text.replace(old, new), encoding="utf-8")
        return sources.source_digest(tmp_path / "script.py")

    def ask(old, new):
        assert sum(text.count(old) for text in FILES.values()) == 1
        return digest(old, old) != digest(old, new)

    return ask


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("96", "96.0"),
        ("by: int = 1", "by: int = 0"),
        ("by: int", "by: float"),
        ("parts[0]", "parts[1]"),
        ('= "b"', '= "c"'),
        ("plugged", "unplugged"),
        ("first", "second"),
        ("row", "rows"),
        ("LIMIT = 10", "LIMIT = 11"),
        ("SMALL, shift", "SMALL, SMALL as shift"),
    ],
)
def test_a_change_to_anything_that_the_script_reaches_counts(changes, old, new):
    assert changes(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"""Read."""', '"""Read aloud."""  # A comment.'),
        ('"""Words."""', ""),
        ("shift(text, 96)", "shift(\n        text,\n        0x60,\n    )"),
        ("text: str) -> str", "text: bytes) -> bytes"),
        ("import SMALL, shift", "import shift\nfrom yomiwake.kana import SMALL"),
        ("SMALL + text", "text"),
        ("ゃ", "ょ"),
    ],
)
def test_comments_layout_hints_and_what_it_never_names_do_not(changes, old, new):
    assert not changes(old, new)
