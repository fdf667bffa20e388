"""The readings of a whole document: as furigana, as speech, and as a list to check.

``analyses`` analyses each passage and puts in the readings that are known better: the author's, those carried from
elsewhere in the book (``carrying``) and an editor's (``corrections``). ``adding`` writes them into the document,
``speaking`` says them, and ``proof`` lists the doubtful ones.
"""

from yomiwake.furigana.adding import Furigana
from yomiwake.furigana.analyses import analyses_of
from yomiwake.furigana.corrections import Corrections
from yomiwake.furigana.known import KnownWords
from yomiwake.furigana.proof import doubt
from yomiwake.furigana.rubies import choose_rubies
from yomiwake.furigana.styles import render

__all__ = ["Corrections", "Furigana", "KnownWords", "analyses_of", "choose_rubies", "doubt", "render"]
