from yomiwake.engines.compact.decoding.speller import Speller
from yomiwake.lexicon.entry import Entry
from yomiwake.training.compact.kanji_readings import learn_kanji_readings

WORDS = "山 やま,火 ひ,火山 かざん,山林 さんりん,林道 りんどう,火力 かりょく,力む りきむ,登山 とざん,山道 さんどう"


def speller():
    pairs = (word.split() for word in WORDS.split(","))
    return Speller(learn_kanji_readings(Entry(s, r, s, None, "名詞", None, None, None) for s, r in pairs))


def test_a_new_word_is_read_from_its_kanji_in_context():
    assert speller().read("道山林火") == "どうざんりんか"
    assert speller().read("ヌ火ヌ") == "ぬひぬ"


def test_an_iteration_mark_repeats_and_an_unknown_kanji_stays():
    assert speller().read("ヌ火々") == "ぬかか"
    assert speller().read("ヌ\U0002a6d6") == "ぬ\U0002a6d6"
