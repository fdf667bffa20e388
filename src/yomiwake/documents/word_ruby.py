"""Write Word's own ruby. A run is cut at each end of a base, and both halves keep its formatting."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from operator import attrgetter
from typing import NamedTuple
from xml.etree import ElementTree

from yomiwake.documents.notations import Style, insertions
from yomiwake.documents.passages import Edit, Passage, Placed

_DEFAULT_SIZE = 20
"""In half-points, as all sizes are."""
_MOST_PARENT_STYLES = 20
_RUBY_START = (
    '<w:r><w:ruby><w:rubyPr><w:rubyAlign w:val="distributeSpace"/><w:hps w:val="{small}"/>'
    '<w:hpsRaise w:val="{raised}"/><w:hpsBaseText w:val="{size}"/><w:lid w:val="ja-JP"/></w:rubyPr>'
    '<w:rt><w:r><w:rPr><w:rFonts w:hint="eastAsia"/>{colour}<w:sz w:val="{small}"/></w:rPr><w:t>{reading}</w:t></w:r>'
    "</w:rt><w:rubyBase>"
)
_RUBY_END = "</w:rubyBase></w:ruby></w:r>"
_TAG = re.compile("<[^<>]*>")


@dataclass(slots=True)
class Run:
    """A ``<w:r>``: text of one formatting."""

    start: int
    paragraph_style: str
    properties_start: int = 0
    properties: str = ""
    """Its ``<w:rPr>``, as it is written."""
    settings: dict[str, str] = field(default_factory=dict)
    """The value of each of those properties."""


class Text(NamedTuple):
    """A ``<w:t>``."""

    start: int
    run: Run
    keeps_spaces: bool


class FontSizes:
    """The size of a run's text, which may come from its style, its paragraph's style or the document's default."""

    def __init__(self, styles: ElementTree.Element | None) -> None:
        self._default = _value(styles, "{*}docDefaults/{*}rPrDefault/{*}rPr/{*}sz")
        self._styles, self._usual_style = {}, ""
        for style in styles.iterfind("{*}style") if styles is not None else ():
            attributes = {name.rpartition("}")[2]: value for name, value in style.attrib.items()}
            self._styles[attributes.get("styleId")] = _value(style, "{*}rPr/{*}sz"), _value(style, "{*}basedOn")
            if attributes.get("type") == "paragraph" and attributes.get("default") in ("1", "true"):
                self._usual_style = attributes.get("styleId", "")

    def of(self, run: Run) -> int:
        size = run.settings.get("sz", "")
        for style in run.settings.get("rStyle", ""), run.paragraph_style or self._usual_style:
            for _ in range(_MOST_PARENT_STYLES):
                if size or style not in self._styles:
                    break
                size, style = self._styles[style]
        size = size or self._default
        return int(size) if re.fullmatch("[0-9]{1,4}", size) else _DEFAULT_SIZE


def _value(parent: ElementTree.Element | None, path: str) -> str:
    element = parent.find(path) if parent is not None else None
    return next(iter(element.attrib.values()), "") if element is not None else ""


def word_insertions(
    texts: list[Text],
    sizes: FontSizes,
    prefix: str,
    source: str,
    passage: Passage,
    rubies: Sequence[Placed],
    style: Style,
    removals: Sequence[Edit],
) -> Iterator[Edit]:
    if style != "html":
        escaped = [ruby._replace(reading=escape(ruby.reading)) for ruby in rubies]
        yield from insertions(source, passage, escaped, style, removals)
        return

    def text_at(offset: int) -> Text:
        return texts[bisect_right(texts, offset - 1, key=attrgetter("start")) - 1]

    def prefixed(markup: str) -> str:
        return markup.replace("w:", f"{prefix}:")

    between_runs = defaultdict[int, str](str)
    for start, end, reading in rubies:
        between_runs[start] += prefixed(_ruby_start(text_at(start).run, sizes, reading))
        between_runs[end] += prefixed(_RUBY_END)
    run_end = prefixed("</w:t></w:r>")
    cut = None
    for offset, markup in between_runs.items():
        text = text_at(offset)
        if _is_first_in_run(source, text, offset):
            yield Edit(text.run.start, text.run.start, markup)
        elif source.startswith(run_end, offset):
            yield Edit(offset + len(run_end), offset + len(run_end), markup)
        else:
            if text is not cut and not text.keeps_spaces:  # A space that was within the text may now end it.
                name_end = text.start + len(prefixed("<w:t"))
                yield Edit(name_end, name_end, ' xml:space="preserve"')
            cut = text
            run_start = prefixed("<w:r>") + text.run.properties + prefixed('<w:t xml:space="preserve">')
            yield Edit(offset, offset, run_end + markup + run_start)


def _ruby_start(run: Run, sizes: FontSizes, reading: str) -> str:
    size, colour = sizes.of(run), run.settings.get("color")
    return _RUBY_START.format(
        size=size,
        small=max(size // 2, 1),
        raised=max(size - 2, 0),
        colour=f'<w:color w:val="{escape(colour)}"/>' if colour else "",
        reading=escape(reading),
    )


def _is_first_in_run(source: str, text: Text, offset: int) -> bool:
    """Whether only the run's start tag and properties stand before this character, so that no cut is needed."""
    run_tag, text_tag = _TAG.match(source, text.run.start), _TAG.match(source, text.start)
    assert run_tag and text_tag
    return offset == text_tag.end() and text.start == run_tag.end() + len(text.run.properties)
