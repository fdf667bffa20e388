"""The labels of words that are not, or not quite, entries of the lexicon."""

from collections.abc import Iterable, Sequence

from yomiwake.lexicon.conjugation import ENDINGS, lemma_of
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.morpheme import NAME_TAGS
from yomiwake.text.fit import unvoiced

_WITHOUT_CANONICAL = ("助詞", "判定詞", "助動詞", "特殊")


class OpenTags:
    """The tags that a word outside the lexicon can get. A conjugated form must end as that form does."""

    def __init__(self, tags: Sequence[Tags]) -> None:
        self.tags = tags
        self._by_ending: dict[str, list[int]] = {}
        for index, (_, _, conj_type, conj_form) in enumerate(tags):
            ending = ENDINGS.get(conj_type, {}).get(conj_form or "") if conj_type else ""
            if ending is not None:
                self._by_ending.setdefault(ending, []).append(index)
        self._longest = max(map(len, self._by_ending))

    def allowed(self, surface: str) -> list[int]:
        endings = (surface[start:] for start in range(max(1, len(surface) - self._longest), len(surface) + 1))
        return [index for ending in endings for index in self._by_ending.get(ending, ())]


def generate_entry(surface: str, reading: str, tags: Tags, relatives: Iterable[Entry]) -> Entry:
    """Work out the lemma and canonical form from the tags. ``relatives`` are the listed entries of this surface."""
    entry = Entry(surface, reading, lemma_of(surface, *tags[2:]) or surface, None, *tags)
    return with_canonical(inherit_sense(entry, relatives))


def inherit_sense(entry: Entry, relatives: Iterable[Entry]) -> Entry:
    """Take the canonical form of the same word listed with other tags or without voicing (がいしゃ for かいしゃ)."""
    same = [
        other
        for other in relatives
        if other.canonical and other.lemma == entry.lemma and unvoiced(other.reading) == unvoiced(entry.reading)
    ]
    if not same or entry.canonical or entry.pos in _WITHOUT_CANONICAL:
        return entry
    best = max(same, key=lambda other: (other.reading == entry.reading, other.tags == entry.tags))
    is_name = entry.subpos in NAME_TAGS and best.subpos != entry.subpos
    return entry._replace(canonical=best.canonical, semantics="" if is_name else best.semantics)


def with_canonical(entry: Entry) -> Entry:
    """Give a content word that has no canonical form its lemma and that lemma's reading as one."""
    if entry.canonical or entry.pos in _WITHOUT_CANONICAL:
        return entry
    reading = lemma_of(entry.reading, entry.conj_type, entry.conj_form) or entry.reading
    return entry._replace(canonical=f"{entry.lemma}/{reading}")


def reread(entry: Entry, reading: str) -> Entry:
    """The entry under another reading, which makes it another word unless only the voicing differs."""
    return with_canonical(inherit_sense(entry._replace(reading=reading, canonical=None, semantics=""), [entry]))
