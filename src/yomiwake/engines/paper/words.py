"""What the lexicon adds to the model's lines: tags, semantic information, drafts and rival analyses."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from yomiwake.engines.paper.constraint import Allowed, Continuations
from yomiwake.engines.paper.lines import Line, after_surface, to_tokens
from yomiwake.engines.paper.tagger import Undecided
from yomiwake.engines.paper.vocabulary import UNKNOWN, Vocabulary
from yomiwake.lexicon.conjugation import inflect
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import to_hiragana, to_narrow

FILE = "words.json"
_CACHED = 1 << 16


class Words:
    """The words of the training data, commonest first, and after them JumanDIC's."""

    def __init__(self, trained: Iterable[Entry], vocabulary: Vocabulary) -> None:
        self._vocabulary, self._jumandic = vocabulary, jumandic_table()
        self._trained: dict[str, list[Entry]] = {}
        for entry in trained:
            self._trained.setdefault(entry.surface, []).append(entry)
        self._entries = lru_cache(_CACHED)(self._look_up)
        self._describe = lru_cache(_CACHED)(self._description)
        self.continuations = lru_cache(_CACHED)(self._listed_continuations)
        self._copy = lru_cache(_CACHED)(self._copy_continuations)

    def lines(self, surface: str) -> list[Line]:
        return list(dict.fromkeys(Line(*entry[:4]) for entry in self._entries(surface)))

    def lists(self, surface: str) -> bool:
        return bool(self._entries(surface))

    def guess(self, surface: str, labels: tuple[int, ...]) -> int | None:
        """The token after ``labels`` in the commonest line for ``surface`` that has them. An unlisted one is copied."""
        allowed = (self.continuations(surface) or self._copy(surface)).get(labels)
        return allowed.tokens[0] if allowed else None

    def as_listed(self, line: Line, labels: tuple[int, ...]) -> Line:
        """The lexicon's line with these labels, if any. It has the characters that the vocabulary lacks."""
        listed = self.lines(line.surface) if UNKNOWN in labels else ()
        return next((each for each in listed if after_surface(to_tokens(each, self._vocabulary)) == labels), line)

    def undecided(self, line: Line) -> Undecided:
        return Undecided(line.surface, list(self._describe(line)[0]))

    def morpheme(self, line: Line, start: int, confidence: float, tags: Tags | None = None) -> Morpheme:
        """``tags`` is one of the line's candidates, by default the commonest."""
        semantics, known = self._describe(line)
        tags = tags or next(iter(semantics))
        return Morpheme(*line, *tags, start, start + len(line.surface), semantics[tags], confidence, known)

    def _look_up(self, surface: str) -> list[Entry]:
        return self._trained.get(surface, []) + self._jumandic.lookup(surface) if surface else []

    def _listed_continuations(self, surface: str) -> Continuations:
        return self._continuations_of(self.lines(surface))

    def _copy_continuations(self, surface: str) -> Continuations:
        return self._continuations_of([Line(surface, to_hiragana(surface), surface, None)])

    def _continuations_of(self, lines: Iterable[Line]) -> Continuations:
        """Tokens come in the order of the lines."""
        following: dict[tuple[int, ...], dict[int, None]] = {}
        for line in lines:
            labels = after_surface(to_tokens(line, self._vocabulary))
            for length, token in enumerate(labels):
                following.setdefault(labels[:length], {})[token] = None
        return {labels: Allowed(tuple(tokens), share_all=True) for labels, tokens in following.items()}

    def _description(self, line: Line) -> tuple[Mapping[Tags, str], bool]:
        """The tags that the line can have, each with its semantic information, and whether the lexicon has the line.

        The canonical form narrows the entries down first, then the lemma, and then the reading.
        """
        entries = self._entries(line.surface)
        same = [entry for entry in entries if entry.canonical == line.canonical] or self._respelled(line)
        if not (candidates := same or entries):
            return {_tags_by_script(line.surface): ""}, False
        likeness = [(entry.lemma == line.lemma, entry.reading == line.reading) for entry in candidates]
        closest = [entry.tags for entry, like in zip(candidates, likeness, strict=True) if like == max(likeness)]
        described = {entry.tags: entry.semantics for entry in reversed(same) if entry.semantics}
        return {tags: described.get(tags, "") for tags in closest}, any(entry[:4] == line for entry in entries)

    def _respelled(self, line: Line) -> list[Entry]:
        """The entries of the canonical form, for a spelling of it that the lexicon lacks."""
        found = []
        for entry in self._entries(to_narrow(line.canonical.partition("/")[0])) if line.canonical else ():
            if entry.canonical == line.canonical:
                forms = inflect(line.lemma, entry.conj_type) if entry.conj_type else {None: line.surface}
                found += [entry._replace(conj_form=form) for form, surface in forms.items() if surface == line.surface]
        return found


def _tags_by_script(surface: str) -> Tags:
    if surface.isspace():
        return "特殊", "空白", None, None
    if surface[0].isnumeric() and all(each.isnumeric() or each in ".,・" for each in surface):
        return "名詞", "数詞", None, None
    if not any(unicodedata.category(each)[0] in "LN" for each in surface):
        return "特殊", "記号", None, None
    return "名詞", "普通名詞", None, None
