"""Each word's pronunciation and accent."""

from bisect import bisect_right
from dataclasses import dataclass, field

from yomiwake.accent.devoicing import devoiced
from yomiwake.accent.phrases import Phrase, phrases_of
from yomiwake.analysis import Analysis
from yomiwake.speech.script import Report, say, warn_of_unsaid


@dataclass
class SpokenWord:
    """How ``text[start:end]`` is said in its sentence. What is not said has no morae."""

    surface: str
    start: int
    end: int
    morae: list[str] = field(default_factory=list)
    pitch: str = ""
    """``L`` or ``H`` for each mora."""
    accent: int = 0
    """The mora after which the pitch falls, from 1, or 0 if it does not fall in this word or at its end."""
    phrase_starts: list[int] = field(default_factory=list)
    """The indexes of the morae that begin an accent phrase. A long number has several."""
    devoiced: list[int] = field(default_factory=list)
    """The indexes of the morae whose vowel is whispered."""
    pause: bool = False
    """Whether a pause follows."""

    @property
    def pronunciation(self) -> str:
        return "".join(self.morae)


def pronounce(analysis: Analysis, *, short_links: bool = False, report: Report = warn_of_unsaid) -> list[SpokenWord]:
    """One for each word of the analysis. Where several are said as one, as in Wi-Fi, the first has all the morae."""
    words = [SpokenWord(word.surface, word.start, word.end) for word in analysis]
    starts = [word.start for word in words]
    (phrases,) = phrases_of([say(analysis, short_links=short_links, report=report)])
    for phrase, whispered in zip(phrases, devoiced(phrases), strict=True):
        owners = [unit.piece.said.word.start for unit in phrase.units for _ in unit.morae]
        for index, (mora, start) in enumerate(zip(phrase.morae, owners, strict=True)):
            word = words[bisect_right(starts, start) - 1]
            if index == 0:
                word.phrase_starts.append(len(word.morae))
            if index in whispered:
                word.devoiced.append(len(word.morae))
            word.morae.append(mora)
            word.pitch += "H" if _is_high(phrase, index) else "L"
            if index + 1 == phrase.accent:
                word.accent = len(word.morae)
            word.pause = index + 1 == len(phrase.morae) and bool(phrase.mark)
    return words


def _is_high(phrase: Phrase, index: int) -> bool:
    """A phrase starts low, unless it falls at once."""
    return phrase.accent == 1 if index == 0 else not phrase.accent or index < phrase.accent
