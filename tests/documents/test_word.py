import io
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.furigana import furigana, packed

from yomiwake import InputError
from yomiwake.documents import read_document

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
BOLD = "<w:rPr><w:b/></w:rPr>"


def docx(paragraph, **changed):
    files = {
        "[Content_Types].xml": f"""<Types><Override PartName="/word/header1.xml" ContentType="{TYPE}.header+xml"/>
            <Override PartName="/word/document.xml" ContentType="{TYPE}.document.main+xml"/></Types>""",
        "word/document.xml": f'<w:document xmlns:w="{NAMESPACE}"><w:body><w:p>{paragraph}</w:p></w:body></w:document>',
        "word/styles.xml": f"""<w:styles xmlns:w="{NAMESPACE}">
            <w:style w:styleId="大"><w:rPr><w:sz w:val="32"/></w:rPr></w:style>
            <w:style w:styleId="見出し"><w:basedOn w:val="大"/></w:style></w:styles>""",
    }
    return packed(files | {f"word/{name}.xml": content for name, content in changed.items()})


def run(text, properties=""):
    return f"<w:r>{properties}<w:t>{text}</w:t></w:r>"


def body(data):
    return ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


def readings(data):
    passages = read_document(data).passages
    return [f"{each.text[ruby.start : ruby.end]}:{ruby.reading}" for each in passages for ruby in each.given]


def without_ruby(element, is_bold=False):
    """Each character with its formatting, and every other element, in order."""
    for child in element:
        if child.tag == W + "t":
            yield from ((character, is_bold) for character in child.text or "")
        elif child.tag == W + "r":
            yield from without_ruby(child, child.find(f"{W}rPr/{W}b") is not None)
        elif child.tag in (W + "ruby", W + "rubyBase"):
            yield from without_ruby(child)
        elif child.tag not in (W + "rPr", W + "rubyPr", W + "rt"):
            yield child.tag, child.text, list(without_ruby(child))


def test_a_word_is_read_across_runs():
    paragraph = run("A &amp; 猫が大") + '<w:proofErr w:type="spellStart"/>' + run("人と走", BOLD) + run("った")
    result = furigana().add_to_bytes(docx(paragraph))
    assert readings(result) == ["猫:ねこ", "大人:おとな", "走:はし"]
    assert next(body(result).iter(W + "t")).attrib == {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def test_ruby_is_half_the_size_that_the_style_gives():
    result = furigana().add_to_bytes(docx('<w:pPr><w:pStyle w:val="見出し"/></w:pPr>' + run("猫")))
    assert [each.get(W + "val") for each in body(result).find(f".//{W}rubyPr")][1:4] == ["16", "30", "32"]


def test_the_ruby_of_older_files_is_the_authors():
    field = r"EQ \* jc2 \* hps10 \o\ad(\s\up 9(がっ),学)"
    edge = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    paragraph = f"{edge('begin')}<w:r><w:instrText>{field}</w:instrText></w:r>{edge('end')}{run('校')}"
    assert readings(furigana().add_to_bytes(docx(paragraph))) == ["学:がっ", "校:こう"]


def test_numbers_end_at_a_struck_run_and_a_header_stands_aside():
    header = f'<w:hdr xmlns:w="{NAMESPACE}"><w:p>{run("猫")}</w:p></w:hdr>'
    document = read_document(docx(run("1", "<w:rPr><w:strike/></w:rPr>") + run("2人"), header1=header))
    assert [(each.text, each.aside) for each in document.passages] == [("1、2人", False), ("猫", True)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"text", "not a Word document, or a damaged one"),
        (docx("<w:r>"), "document.xml: a damaged Word document: mismatched tag"),
        (docx("", document="<!DOCTYPE a [<!ENTITY b 'c'>]><w:document/>"), "a doctype"),
        (packed({"[Content_Types].xml": "<Types/>"}), "an Office file, but not a Word document"),
    ],
    ids=["no zip", "broken XML", "entities", "spreadsheet"],
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        furigana().add_to_bytes(data, name="a.docx")


texts = st.lists(st.sampled_from(["猫", "大", "人", "学", "校", "が", "&lt;", "&#x732b;"]), min_size=1, max_size=4)
runs = st.builds(run, texts.map("".join), st.sampled_from(["", BOLD]))
others = [
    "<w:bookmarkStart/>",
    "<w:r><w:t>大</w:t><w:tab/><w:t>猫</w:t></w:r>",
    "<w:del><w:r><w:delText>猫</w:delText></w:r></w:del>",
    "<w:r><w:instrText>REF 猫</w:instrText></w:r>",
    f"<w:r><w:pict><w:txbxContent><w:p>{run('猫')}</w:p></w:txbxContent></w:pict></w:r>",
]


@settings(max_examples=60)
@given(st.lists(runs | runs.map("<w:hyperlink>{}</w:hyperlink>".format) | st.sampled_from(others), max_size=6))
def test_text_and_formatting_stay_and_a_second_run_changes_nothing(pieces):
    source = docx("".join(pieces) + run("が猫"))
    result = furigana().add_to_bytes(source)
    assert "猫:ねこ" in readings(result)
    assert list(without_ruby(body(result))) == list(without_ruby(body(source)))
    assert furigana().add_to_bytes(result) == result
