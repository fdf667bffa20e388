import io
import zipfile

import pytest
from support.furigana import furigana, with_ruby, without_ruby

from yomiwake import InputError
from yomiwake.furigana import epub

CHAPTER = "<html><head><title/></head><body><p>{猫|ねこ}が<em>{走|はし}</em>った</p></body></html>"
FILES = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
        <rootfiles><rootfile full-path="book/book.opf"/></rootfiles></container>""",
    "book/book.opf": """<package xmlns="http://www.idpf.org/2007/opf"><metadata><title>猫</title></metadata><manifest>
        <item href="../text/%E7%8C%AB%201.xml" media-type="application/xhtml+xml"/>
        <item href="cover.svg" media-type="image/svg+xml"/></manifest></package>""",
    "book/cover.svg": "<svg><text>猫</text></svg>",
    "text/猫 1.xml": without_ruby(CHAPTER),
    "text/unlisted.html": "<p>猫</p>",
}


def packed(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as book:
        for name, content in files.items():
            compression = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            book.writestr(zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6)), content, compression)
    return data.getvalue()


def test_only_the_chapters_change():
    result = furigana().add_to_bytes(packed(FILES))
    assert result == packed(FILES | {"text/猫 1.xml": with_ruby(CHAPTER)})
    assert furigana().add_to_bytes(result) == result


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"text", "not an EPUB, or a damaged one"),
        (packed(FILES)[:-30], "not an EPUB, or a damaged one"),
        (packed(FILES).replace(b"epub+zip", b"epub-zip"), "damaged.*mimetype"),
        (packed({"work.txt": "猫"}), "a zip archive, but not an EPUB"),
        (packed(FILES | {"book/book.opf": "<package>"}), "damaged"),
        (packed(FILES | {"text/猫 1.xml": b"\xff"}), "book.epub, text/猫 1.xml, line 1"),
        (packed(FILES | {"META-INF/encryption.xml": '<e><CipherReference URI="text/猫%201.xml"/></e>'}), "DRM"),
    ],
    ids=["no zip", "cut short", "checksum", "other zip", "manifest", "chapter", "encrypted"],
)
def test_a_bad_book_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        furigana().add_to_bytes(data, name="book.epub")


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_FILES", "MAX_CHAPTER_BYTES"])
def test_a_book_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(epub, limit, 5)
    with pytest.raises(InputError, match=r"over the limit of 5$"):
        furigana().add_to_bytes(packed(FILES))
