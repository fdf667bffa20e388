import pytest
from support.furigana import furigana, packed, with_ruby, without_ruby

from yomiwake import InputError
from yomiwake.documents import archive, read_document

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


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_FILES", "MAX_TEXT_BYTES"])
def test_a_book_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(archive, limit, 5)
    with pytest.raises(InputError, match=r"over the limit of 5$"):
        furigana().add_to_bytes(packed(FILES))


def test_a_chapter_is_found_in_another_letter_case():
    files = FILES | {"book/book.opf": FILES["book/book.opf"].replace("../text/", "../TEXT/")}
    assert furigana().add_to_bytes(packed(files)) == packed(files | {"text/猫 1.xml": with_ruby(CHAPTER)})


def test_an_epub_2_takes_brackets_but_no_ruby():
    book = packed(FILES | {"book/book.opf": FILES["book/book.opf"].replace("<package", '<package version="2.0"')})
    with pytest.raises(InputError, match=r"EPUB 2.*--style brackets"):
        furigana().add_to_bytes(book)
    assert read_document(furigana(style="brackets").add_to_bytes(book)).passages[0].given[0].reading == "ねこ"


def test_passages_follow_the_spine():
    items = "".join(f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in "abc")
    package = f'<package><manifest>{items}</manifest><spine><itemref idref="c"/><itemref idref="b"/></spine></package>'
    book = read_document(packed(FILES | {"book/book.opf": package} | {f"book/{n}": f"\n<p>{n}</p>" for n in "abc"}))
    assert [(each.text, each.aside) for each in book.passages] == [("c", False), ("b", False), ("a", True)]
    assert book.place(book.passages[0], 0) == "c line 2"
