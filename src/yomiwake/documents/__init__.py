"""The one reader of documents: passages of running text with the author's readings, and the way to write back.

``document`` shows the whole way. Each kind has a module that finds the passages in its source, and ``kinds`` lists
them. Readings that are written in the text itself are lifted out of it by ``given``. New ones are fitted around those
and the markup (``fitting``), and inserted into the source (``notations``, ``encoded``), which is never rewritten.
"""

from yomiwake.documents.document import Document, open_document, read_document
from yomiwake.documents.encoded import EncodingError
from yomiwake.documents.kinds import KINDS, SUFFIXES
from yomiwake.documents.passages import STAND_IN, Passage, Ruby

__all__ = [
    "KINDS",
    "STAND_IN",
    "SUFFIXES",
    "Document",
    "EncodingError",
    "Passage",
    "Ruby",
    "open_document",
    "read_document",
]
