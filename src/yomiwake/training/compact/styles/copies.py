"""Which styles a sentence is copied in."""

from random import Random

from yomiwake.annotation import Sentence
from yomiwake.training.compact.styles.casual import casual
from yomiwake.training.compact.styles.kana import in_kana, spaced
from yomiwake.training.compact.styles.old import old


def styled_copies(sentence: Sentence, random: Random) -> list[Sentence]:
    """The sentence in kana, in kana with spaces, and in one of the other styles."""
    words = sentence.words
    style = random.choice((spaced, old, old, casual, casual))
    copies = in_kana(words, random), spaced(in_kana(words, random), random), style(words, random)
    return [sentence._replace(words=tuple(copy)) for copy in copies if tuple(copy) != words]
