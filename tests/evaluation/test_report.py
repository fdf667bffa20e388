from support.analyses import altered, misreading, perfect
from support.corpora import WORDS, sentence, sentences

from yomiwake.evaluation.judge import judge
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
    metrics = summarise(splits, Vocabulary(lambda _: [], dev))
    assert metrics["dev"]["toy"]["nouns"]["canonical"] == 0

    champion = ("7", {"toy": judge(dev[:3], map(perfect, dev[:3]))})
    arguments = seal_bundle(tmp_path, kind="compact", settings={}), splits, metrics, {"loss": [(1, 2.0), (2, 1.0)]}
    page = render_report(*arguments, champion)
    assert "<script" not in page
    assert "<td>&lt;script&gt;</td><td>ほん</td><td>ぬ</td>" in page
    assert "on version 7" in page
    assert "Worse (1 sentences)" in page
    assert page == render_report(*arguments, champion)
    assert "no champion" in render_report(*arguments, None)
