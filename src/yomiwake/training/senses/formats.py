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
    normalize: Callable[[str], str] = tidy
    document: str | None = None
    work: str | None = None
    work_in_document: str = ".*"
    """The part of a document's id that names its work, where no column does."""
    hint: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    """A token whose hint starts with one of these is never a target."""

    def work_of(self, document: str) -> str:
        return match[0] if (match := re.search(self.work_in_document, document)) else document


_OPENCHJ = Format(
    Layout("key", boundary="boundary", headerless=OPENCHJ_COLUMNS),
    label=("lemma", "lForm"),
    labels_are="lexemes",
    max_share=0.9,
    document="sample_id",
    work_in_document=r"(?![\d.])[^_]+",  # Without the numbers of a part: 01.02桐壺, or 夏目漱石 夢十夜_S002.
    hint=("pos", "cForm"),
    symbols=("補助記号", "記号", "空白"),
)

FORMATS = {
    "openchj": _OPENCHJ,
    "torahiro": replace(_OPENCHJ, work_in_document=r"^[^_]*_\d\d"),  # It is one work, so its volumes stand in.
    "chj-wlsp": Format(
        Layout("orthToken", word="lemma", boundary="boundary", headerless=CHJ_WLSP_COLUMNS),
        label=("wlsp",),
        labels_are="WLSP senses",
        min_count=500,
        normalize=wlsp.normalize,
        document="pSampleID",
        work="corpusName",
        work_in_document="[^_]*",
    ),
    "table": Format(Layout("form"), label=("label",), labels_are="the table's own labels"),
}


def format_of(corpus: CorpusSettings) -> Format:
    """The named format, with the user's columns and thresholds in place of its own."""
    known, columns = FORMATS[corpus.format], corpus.columns.model_dump(exclude_unset=True)
    if any(not columns.get(name, True) for name in ("form", "label")):
        raise InputError("wrong settings: corpus.columns cannot leave out form or label")
    layout = {name: columns.pop(name) for name in ("form", "word", "boundary", "sentence") if name in columns}
    if layout.get("sentence"):
        layout.setdefault("boundary", None)
    for name in {"label", "hint"} & columns.keys():
        columns[name] = (columns[name],) if isinstance(columns[name], str) else tuple(columns[name] or ())
    thresholds = corpus.model_dump(include={"min_count", "max_share"}, exclude_none=True)
    return replace(known, layout=replace(known.layout, **layout), **columns, **thresholds)
