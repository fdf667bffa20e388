"""The corpora that the pipeline knows by name, and the user's own."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from yomiwake.errors import InputError
from yomiwake.senses import wlsp
from yomiwake.senses.layout import CHJ_WLSP_COLUMNS, OPENCHJ_COLUMNS, Layout, tidy
from yomiwake.training.senses.settings import CorpusSettings


@dataclass(frozen=True)
class Format:
    layout: Layout
    label: tuple[str, ...]
    labels_are: str
    min_count: int = 100
    max_share: float = 1.0
    """A target has ``min_count`` labelled occurrences, several labels, and none with more than this share."""
    label_pattern: str | None = None
    normalize: Callable[[str], str] = tidy
    document: str | None = None
    work: str | None = None
    work_in_document: str = ".*"
    """The part of a document's id that names its work, where no column does."""
    chapter_in_document: str = ".*"
    """The part of a document's id that the split keeps together."""
    first_test: int = 5
    """The test documents are this one, counted from 1, and every fifth after it."""
    lemma: str | None = None
    reading: str | None = None
    conjugation: str | None = None
    """With these three, the model finds a word in spellings and inflections that training lacked."""
    hint: tuple[str, ...] = ()
    """The first is the part of speech."""
    symbols: tuple[str, ...] = ()
    """A token whose hint starts with one of these is never a target."""
    is_partly_labelled: bool = False
    """Whether a token without a label was passed over, rather than judged to have none."""

    @property
    def labels_are_lexemes(self) -> bool:
        return self.label == (self.lemma, self.reading)

    def work_of(self, document: str) -> str:
        return _part(self.work_in_document, document)

    def chapter_of(self, document: str) -> str:
        return _part(self.chapter_in_document, document)


def _part(pattern: str, document: str) -> str:
    return match[0] if (match := re.search(pattern, document)) else document


_OPENCHJ = Format(
    Layout("key", boundary="boundary", headerless=OPENCHJ_COLUMNS),
    label=("lemma", "lForm"),
    labels_are="lexemes",
    max_share=0.9,
    document="sample_id",
    work_in_document=r"(?![\d.])[^_]+",  # Without the numbers of a part: 01.02桐壺, or 夏目漱石 夢十夜_S002.
    lemma="lemma",
    reading="lForm",
    conjugation="cType",
    hint=("pos", "cForm"),
    symbols=("補助記号", "記号", "空白"),
)

FORMATS = {
    "openchj": _OPENCHJ,
    "genji": replace(_OPENCHJ, chapter_in_document=r"^\d+", first_test=1),
    "torahiro": replace(_OPENCHJ, work_in_document=r"^[^_]*_\d\d"),  # It is one work, so its volumes stand in.
    "chj-wlsp": Format(
        Layout("orthToken", word="lemma", boundary="boundary", headerless=CHJ_WLSP_COLUMNS),
        label=("wlsp",),
        labels_are="WLSP senses",
        min_count=500,
        label_pattern=wlsp.WELL_FORMED,
        normalize=wlsp.normalize,
        document="pSampleID",
        work="corpusName",
        work_in_document="[^_]*",
    ),
    "jsemcor": Format(
        Layout("form", word="word", boundary="boundary"),
        label=("label",),
        labels_are="WordNet senses",
        label_pattern=r"^\d{8}-[nvars]$",
        min_count=40,
        max_share=0.9,
        document="file",
        work_in_document="br-[a-z]",  # The genres of the Brown Corpus stand in for works.
        is_partly_labelled=True,
    ),
    "table": Format(Layout("form"), label=("label",), labels_are="the table's own labels"),
}


def format_of(corpus: CorpusSettings) -> Format:
    """The named format, with the user's columns and thresholds in place of its own. Of several, the first."""
    named = [FORMATS[str(part.format)] for part in corpus.parts]
    if len({(each.layout, each.label) for each in named}) > 1:
        raise InputError(f"wrong settings: the corpora {', '.join(corpus.format)} do not have the same kind of labels")
    known, columns = named[0], corpus.columns.model_dump(exclude_unset=True)
    if any(not columns.get(name, True) for name in ("form", "label")):
        raise InputError("wrong settings: corpus.columns cannot leave out form or label")
    layout = {name: columns.pop(name) for name in ("form", "word", "boundary", "sentence") if name in columns}
    if layout.get("sentence"):
        layout.setdefault("boundary", None)
    for name in {"label", "hint"} & columns.keys():
        columns[name] = (columns[name],) if isinstance(columns[name], str) else tuple(columns[name] or ())
    thresholds = corpus.model_dump(include={"min_count", "max_share"}, exclude_none=True)
    return replace(known, layout=replace(known.layout, **layout), **columns, **thresholds)
