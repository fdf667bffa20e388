from yomiwake.engines.paper.lines import Line
from yomiwake.engines.paper.tagger import choose_tags
from yomiwake.engines.paper.vocabulary import Vocabulary
from yomiwake.engines.paper.words import Words
from yomiwake.lexicon.entry import Entry
from yomiwake.training.paper.tagging import learn_tag_weights


def word(surface, *tags):
    return Entry(surface, surface, surface, None, *[*tags, None, None, None][:4])


OF, THAT = word("の", "助詞", "接続助詞"), word("の", "名詞", "形式名詞")
NOUNS = [word(surface, "名詞", "普通名詞") for surface in ("うみ", "やま", "そら")]
VERBS = [word(surface, "動詞", None, "母音動詞", "基本形") for surface in ("みる", "ねる", "でる")]
SUBJECT = word("が", "助詞", "格助詞")


def test_the_same_line_gets_other_tags_in_another_context():
    lexicon = Words([OF, THAT, SUBJECT, *NOUNS, *VERBS], Vocabulary.from_pieces([("の", -1.0)]))
    taught = [[noun, OF, NOUNS[0]] for noun in NOUNS[:2]] * 9 + [[verb, THAT, SUBJECT] for verb in VERBS[:2]] * 3
    weights = learn_tag_weights(taught, lexicon)
    unseen = [NOUNS[2], OF, VERBS[2], THAT, SUBJECT]
    words = [lexicon.undecided(Line(*each[:4])) for each in unseen]
    assert choose_tags(words, weights) == [each.tags for each in unseen]
    assert choose_tags(words, {})[3] == OF.tags
