import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.furigana import furigana, with_ruby, without_ruby

from yomiwake.documents import Ruby, read_document

ADDED = "<ruby>|<rt>[^<]*</rt></ruby>"


@pytest.mark.parametrize(
    "marked",
    [
        "<P CLASS=猫 title='猫 > 犬' >{猫|ねこ}<BR/>\r\n\r{猫|ねこ}&nbsp;&amp &#x3042</P><a",
        "<em>{走|はし}</em>った",
        "<p>{走|はし}<!-- 猫 --><wbr></>った",
        "<b>{学|がっ}</b>{校|こう}",
        "<p>{学|がっ}\n  {校|こう}</p>",
        "{<span class=upright>20</span>歳|はたち}",
        "{<b><i>大</i></b><u>人</u>|おとな}",
        "<b>{猫|ねこ}と大</b>人",
        "{&#x732b;|ねこ}と{&#23398;校|がっこう}",
        "<title>猫</title><style>p::after{content:'猫'}</style><script>'<b>猫'</script>{猫|ねこ}",
        "<code>猫<code>猫</code>猫</code><pre>猫</pre><textarea>猫</textarea>{猫|ねこ}",
        "<select><option>猫<option>猫</select><svg><text>猫</text></svg><img alt=猫>{猫|ねこ}",
        "<p lang=zh>学校<p>{学校|がっこう}<span lang=zh-TW>猫</span>",
        "<?xml version='1.0'?><title/><script src='a.js'/><p>{猫|ねこ}<![CDATA[ 猫 > 猫 ]]></p>",
        "<ruby>行<rt>い</rt></ruby>った{猫|ねこ}",
        "<ruby><rb>学</rb><rp>（</rp><rt>がっ</rt><rp>）</rp></ruby>{校|こう}",
        "<ruby>学<rt>がっ<rb>校<rt>こう</ruby>の{猫|ねこ}",
        "<ruby>本気<rt>真面目</rt></ruby><ruby>猫</ruby>の{猫|ねこ}",
        "<p><ruby>学校<rt>がっこう<p>{猫|ねこ}",
        "<noscript><img src='猫.jpg' alt=猫>{猫|ねこ}</noscript>",
        """<?php if ($a->b) { echo "猫?>猫"; } ?><a href="<?= f("猫") ?>">{猫|ねこ}</a>{% include 猫.html %}""",
        "<m:math><m:mtext>猫</m:mtext></m:math><svg:svg><svg:text>猫</svg:text></svg:svg>{猫|ねこ}",
        "<p><tt>a<br>{猫|ねこ}<p><tt>猫</tt>{猫|ねこ}",
        "<div lang=zh>学校<b lang=ja>{学校|がっこう}</b>学校，{猫|ねこ}が{走|はし}った</div>{猫|ねこ}",
        "<s>1</s>{2人|ふたり}と<del>1</del><ins>{2人|ふたり}</ins>",
        "{猫|ねこ}<sup>1</sup>{2人|ふたり}と1<a href=#n>[注3]</a>{2人|ふたり}",
        "{猫|ねこ}<sup><a href=#n>1</a></sup>{2人|ふたり}<a epub:type=noteref>1</a>{2人|ふたり}",
        "<p>{猫|ねこ}［＃「猫」に傍点］<a title='［＃猫'>{猫|ねこ}］</a>",
    ],
)
def test_only_prose_gets_ruby_and_only_once(marked):
    expected = with_ruby(marked)
    assert furigana().add(without_ruby(marked), kind="html") == expected
    assert furigana().add(expected, kind="html") == expected


def test_a_block_ends_a_word():
    assert "がっ" not in furigana().add("<td>学</td><td>校</td>学<br>校")


def test_nesting_has_no_limit():
    deep = "<div><b>" * 5000 + "{猫|ねこ}" + "</b></div>" * 5000
    assert furigana().add(without_ruby(deep), kind="html") == with_ruby(deep)


elements = st.recursive(
    st.sampled_from(["大", "人", "学", "校", "20", "歳", "が", "&#x732b;", "<br/>", "<wbr/>", "<!--猫-->", "\n"]),
    lambda inner: st.builds(
        lambda name, parts: f"<{name}>{''.join(parts)}</{name}>" if name else "".join(parts),
        st.sampled_from(["", "b", "i", "p", "code"]),
        st.lists(inner, max_size=5),
    ),
)


@given(elements)
def test_xhtml_stays_well_formed_and_whole(body):
    source = f"<p>{body}</p>"
    result = furigana().add(source)
    assert ElementTree.fromstring(result).tag == "p"
    assert re.sub(ADDED, "", result) == source
    assert furigana().add(result) == result


SCRAPS = [*"猫大人<>/&;'\"=!-\r\n\0 ", "<b", "</b>", "<rt", "<!--", "<script>", "&#", "［＃", "］"]


@given(st.lists(st.sampled_from(SCRAPS)))
def test_broken_html_loses_nothing(pieces):
    source = "".join(pieces)
    assert re.sub(ADDED, "", furigana().add(source, kind="html")) == source


def test_a_number_stays_apart_from_one_that_has_ruby():
    (passage,) = read_document("<s>1</s><ruby>2人<rt>ふたり</ruby>").passages
    assert (passage.text, passage.given) == ("1、2人", [Ruby(2, 4, "ふたり")])
