import codecs

import pytest
from support.furigana import furigana, with_ruby, without_ruby

from yomiwake import InputError


@pytest.mark.parametrize(
    ("mark", "codec", "named"),
    [
        (b"", "utf-8", None),
        (codecs.BOM_UTF8, "utf-8", None),
        (codecs.BOM_UTF8, "utf-8", "utf-8-sig"),
        (codecs.BOM_UTF16_LE, "utf-16-le", None),
        (codecs.BOM_UTF16_BE, "utf-16-be", "utf-16"),
        (b"", "cp932", "cp932"),
        (b"", "iso-2022-jp", "iso-2022-jp"),
    ],
)
def test_the_result_is_in_the_same_encoding(mark, codec, named):
    result = furigana(style="anki").add_to_bytes(mark + "猫\r\n猫".encode(codec), encoding=named)
    assert result == mark + "猫[ねこ]\r\n猫[ねこ]".encode(codec)


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        ('<?xml version="1.0" encoding="Shift_JIS"?>①', "cp932"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=EUC-JP">', "euc-jp"),
    ],
)
def test_html_is_read_as_it_declares(head, codec):
    marked = head + "<p>{猫|ねこ}</p>"
    assert furigana().add_to_bytes(without_ruby(marked).encode(codec)) == with_ruby(marked).encode(codec)


def test_a_character_with_two_codes_keeps_its_own():
    other_code = b"\x87\x90"
    assert other_code.decode("cp932").encode("cp932") != other_code
    result = furigana(style="anki").add_to_bytes(other_code + "｜猫《にゃ》と猫".encode("cp932"), encoding="cp932")
    assert result == other_code + " 猫[にゃ]と 猫[ねこ]".encode("cp932")


def test_a_reading_that_the_encoding_lacks_is_written_otherwise():
    assert furigana(style="anki").add_to_bytes("美".encode("cp932"), encoding="cp932") == "美[ヴぃ]".encode("cp932")
    assert b"<rt>&#12397;&#12371;</rt>" in furigana().add_to_bytes(b"<meta charset=ascii><p>&#x732b;")


def test_the_wrong_encoding_is_named_with_its_cure():
    with pytest.raises(InputError, match=r"cat\.txt, line 2: .* not valid utf-8.*--encoding"):
        furigana().add_to_bytes("\n猫".encode("cp932"), name="cat.txt")


def test_tags_in_a_txt_file_are_text_only_if_it_becomes_html():
    data = '<b>猫</b><img src="猫.png">'.encode()
    assert furigana().add_to_bytes(data, name="A.TXT").startswith(b"&lt;b><ruby>")
    assert furigana(style="anki").add_to_bytes(data, name="A.TXT").decode() == '<b>猫[ねこ]</b><img src="猫.png">'


def test_a_charset_in_a_comment_declares_nothing():
    marked = '<!-- <meta charset="Shift_JIS"> --><p>{猫|ねこ}</p>'
    assert furigana().add_to_bytes(without_ruby(marked).encode()) == with_ruby(marked).encode()


def test_a_page_whose_bytes_contradict_its_declaration_is_refused():
    page = '<meta charset="Shift_JIS"><p>東京</p>'.encode()
    with pytest.raises(InputError, match="declares Shift_JIS, but its bytes are UTF-8"):
        furigana().add_to_bytes(page)
    assert "とうきょう" in furigana().add_to_bytes(page, encoding="utf-8").decode()
