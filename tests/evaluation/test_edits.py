from support.engines import LongestMatchEngine, toy_analyzer

from yomiwake import Analyzer
from yomiwake.evaluation.edits import edits_between, percent_changed


def test_edits_name_what_changed_and_nothing_else():
    engine = LongestMatchEngine()
    engine.lexicon |= {"機械学習": "機械学習 きかいがくしゅう 機械学習 名詞 サ変名詞", "猫": "猫 ねこ 猫 名詞 人名"}
    old, new = (each.analyze("猫が機械学習") for each in (toy_analyzer(), Analyzer.from_engine(engine)))
    assert edits_between(old, new) == [
        ("tags", "猫", "名詞 普通名詞 * *", "名詞 人名 * *"),
        ("segmentation", "機械学習", "機械(きかい)|学習(がくしゅう)", "機械学習(きかいがくしゅう)"),
    ]
    assert (percent_changed([old], [new]), edits_between(old, old)) == (50, [])
