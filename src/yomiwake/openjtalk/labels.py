"""HTS full-context labels, in the format of OpenJTalk.

A label is five phonemes, and then the fields A (the mora), B C D (the previous, own and next word), E F G (accent
phrases), H I J (breath groups) and K (the utterance). ``xx`` stands for what is not there, and counts have ceilings.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from yomiwake.openjtalk.tags import tag_codes
from yomiwake.openjtalk.utterance import AccentPhrase, BreathGroup, Phoneme, Word

_MOST_GROUPS, _MOST, _MOST_IN_GROUP, _MOST_MORAE = 19, 49, 99, 199
_NONE = "xx"
_Item = TypeVar("_Item")


class _Row(Generic[_Item]):
    """The words, the phrases or the groups of an utterance."""

    def __init__(self, with_repeats: Iterable[_Item]) -> None:
        self.items = list(dict.fromkeys(with_repeats))
        self.places = {item: place for place, item in enumerate(self.items)}
        self._following: dict[_Item | None, _Item | None] = dict(pairwise([None, *self.items, None]))
        self._previous = {following: item for item, following in self._following.items()}

    def around(self, latest: _Item | None, is_silent: bool) -> tuple[_Item | None, _Item | None, _Item | None]:
        """The previous, own and next item of a phoneme. A silence has none of its own, and follows the latest."""
        following = self._following[latest]
        return (latest, None, following) if is_silent else (self._previous[latest], latest, following)


def full_context_labels(spoken: Sequence[Phoneme]) -> list[str]:
    if not spoken:
        return []
    phonemes = [Phoneme("sil"), *spoken, Phoneme("sil")]
    names = [_NONE, _NONE, *(phoneme.name for phoneme in phonemes), _NONE, _NONE]
    words = _Row(phoneme.word for phoneme in spoken if phoneme.word)
    phrases = _Row(word.phrase for word in words.items)
    groups = _Row(phrase.group for phrase in phrases.items)
    morae = sum(group.morae for group in groups.items)
    whole = f"{min(len(groups.items), _MOST_GROUPS)}+{min(len(phrases.items), _MOST)}-{min(morae, _MOST_MORAE)}"
    labels, latest = [], None
    for index, phoneme in enumerate(phonemes):
        latest, is_silent = phoneme.word or latest, phoneme.word is None
        # OpenJTalk does not name a word in the silences around it, if it is the only one.
        near_words = words.around(latest, is_silent) if len(words.items) > 1 or not is_silent else (None,) * 3
        labels.append(
            "{}^{}-{}+{}={}".format(*names[index : index + 5])
            + _mora_field(phoneme)
            + _word_fields(*near_words)
            + _phrase_fields(*phrases.around(latest.phrase if latest else None, is_silent))
            + _group_fields(*groups.around(latest.phrase.group if latest else None, is_silent), groups)
            + f"/K:{whole}"
        )
    return labels


def _mora_field(phoneme: Phoneme) -> str:
    if phoneme.word is None:
        return "/A:xx+xx+xx"
    phrase = phoneme.word.phrase
    to_accent = max(-_MOST, min(phoneme.mora - (phrase.accent or phrase.morae), _MOST))
    return "/A:{}+{}+{}".format(to_accent, *_place(phoneme.mora - 1, phrase.morae, _MOST))


def _word_fields(*words: Word | None) -> str:
    codes = (code for word in words for code in (tag_codes(word.features) if word else (_NONE,) * 3))
    return "/B:{}-{}_{}/C:{}_{}+{}/D:{}+{}_{}".format(*codes)


def _phrase_fields(previous: AccentPhrase | None, own: AccentPhrase | None, following: AccentPhrase | None) -> str:
    def described(phrase: AccentPhrase | None) -> Sequence[int | str]:
        if phrase is None:
            return (_NONE,) * 4
        return min(phrase.morae, _MOST), min(phrase.accent or phrase.morae, _MOST), +phrase.asks, +phrase.exclaims

    def is_joined(other: AccentPhrase | None) -> int | str:
        return int(own.group is other.group) if own and other else _NONE

    places: Sequence[int | str] = (_NONE,) * 4
    if own:
        among_phrases = _place(own.phrases_before, own.group.phrases, _MOST)
        places = *among_phrases, *_place(own.morae_before, own.group.morae, _MOST_IN_GROUP)
    return (
        "/E:{}_{}!{}_{}-{}".format(*described(previous), is_joined(previous))
        + "/F:{}_{}#{}_{}@{}_{}|{}_{}".format(*described(own), *places)
        + "/G:{}_{}%{}_{}_{}".format(*described(following), is_joined(following))
    )


def _group_fields(
    previous: BreathGroup | None, own: BreathGroup | None, following: BreathGroup | None, groups: _Row[BreathGroup]
) -> str:
    def described(group: BreathGroup | None) -> Sequence[int | str]:
        return (min(group.phrases, _MOST), min(group.morae, _MOST_IN_GROUP)) if group else (_NONE,) * 2

    places: Sequence[int | str] = (_NONE,) * 6
    if own:
        last = groups.items[-1]
        places = (
            *_place(groups.places[own], len(groups.items), _MOST_GROUPS),
            *_place(own.phrases_before, last.phrases_before + last.phrases, _MOST),
            *_place(own.morae_before, last.morae_before + last.morae, _MOST_MORAE),
        )
    return "/H:{}_{}/I:{}-{}@{}+{}&{}-{}|{}+{}/J:{}_{}".format(
        *described(previous), *described(own), *places, *described(following)
    )


def _place(before: int, total: int, ceiling: int) -> tuple[int, int]:
    """Counted from the start and from the end, each from 1."""
    return min(before + 1, ceiling), min(total - before, ceiling)
