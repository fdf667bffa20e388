from support.analyses import altered, misreading, perfect
from support.corpora import WORDS, sentence, sentences

from yomiwake.evaluation.headline import headline
from yomiwake.evaluation.judge import judge
from yomiwake.evaluation.pronunciation import ReadAloud
from yomiwake.evaluation.report import render_report
from yomiwake.evaluation.summary import summarise
from yomiwake.evaluation.unknown import Vocabulary
from yomiwake.runtime.bundle import seal_bundle


def test_the_report_shows_errors_and_changes_as_text(tmp_path):
    markup = sentence("本")._replace(words=(WORDS["本"]._replace(surface="<script>"),))
    kana = sentence("本")._replace(words=(WORDS["本"]._replace(surface="ほん", respelled=True),))
    dev = [markup, *sentences(5)]
    results = {"toy": misreading(dev, {0}), "toy.nouns": judge([kana], [altered(kana, canonical=None)])}
    splits = {"dev": results, "test": {}}
    said = [ReadAloud("米は", "こめわ", "こめは"), ReadAloud("<b>米", "こめ", "べい")]
    readings = {"dev": {"said": said}, "test": {"said": [ReadAloud("秘密", "ひみつ", "ひ")]}}
    metrics = summarise(splits, readings, Vocabulary(lambda _: [], dev))
    assert metrics["dev"]["toy"]["nouns"]["canonical"] == 0
    figures = headline(metrics, "dev", "toy")
    assert list(figures) == ["said", "toy.segmentation", "toy.reading", "toy.canonical", "toy.nouns", "restored"]
    assert (figures["said"], figures["toy.reading"]) == (50, metrics["dev"]["toy"]["reading"])
    assert headline(metrics, "test", "toy") == {"said": 0}

    champion = ("7", {"toy": judge(dev[:3], map(perfect, dev[:3]))})
    curves = {"loss": [(1, 2.0), (2, 1.0)]}
    arguments = seal_bundle(tmp_path, kind="compact", settings={}), splits, readings, metrics, curves
    page = render_report(*arguments, champion)
    assert "<script" not in page
    assert "<td>&lt;script&gt;</td><td>ほん</td><td>ぬ</td>" in page
    assert "<td>&lt;b&gt;米</td><td>こめ</td><td>べい</td>" in page
    assert "50.00<small>9.45 – 90.55</small>" in page
    assert "秘密" not in page
    assert "on version 7" in page
    assert "Worse (1 sentences)" in page
    assert page == render_report(*arguments, champion)
    assert "no champion" in render_report(*arguments, None)
