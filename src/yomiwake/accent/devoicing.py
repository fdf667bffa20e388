"""Which vowels are whispered, by the rule of Tokyo speech. JSUT does not label them, so nothing here is learned."""

from collections.abc import Sequence

from yomiwake.accent.phrases import Phrase
from yomiwake.speech.morae import PHONEMES

_VOICELESS = frozenset(("k", "ky", "s", "sh", "t", "ty", "ch", "ts", "h", "hy", "f", "p", "py"))
_ONSETS = {mora: onset for mora, (onset, _) in PHONEMES.items() if onset in _VOICELESS}
_MAY_DEVOICE = frozenset(("キ", "ク", "シ", "シュ", "ス", "チ", "ツ", "ヒ", "フ", "ピ", "プ"))
_KEPT_APART = {("s", "s"), ("s", "sh"), ("f", "f"), ("f", "h"), ("h", "f"), ("h", "h")}
"""Without its vowel, the ス of すすめる would run into the next."""
POLITE_ENDINGS = (("デ", "ス"), ("マ", "ス"))


def devoiced(phrases: Sequence[Phrase]) -> list[set[int]]:
    """For each phrase, the indexes of its devoiced morae.

    An i or u is devoiced between voiceless consonants (した), unless the pitch falls after it or the vowel before it
    is devoiced. So is the end of です and ます before a break that is no question.
    """
    found = []
    for phrase, following in zip(phrases, (*phrases[1:], None), strict=False):
        morae, indexes = phrase.morae, set[int]()
        after = following.morae[0] if following and not phrase.mark else ""
        for index, (mora, next_mora) in enumerate(zip(morae, (*morae[1:], after), strict=True)):
            if mora not in _MAY_DEVOICE or index + 1 == phrase.accent or index - 1 in indexes:
                continue
            if next_mora in _ONSETS and (_ONSETS[mora], _ONSETS[next_mora]) not in _KEPT_APART:
                indexes.add(index)
        is_polite = morae[-2:] in POLITE_ENDINGS and phrase.units[-1].piece.said.word.conj_type is not None
        if is_polite and not after and phrase.mark != "？":
            indexes.add(len(morae) - 1)
        found.append(indexes)
    return found
