"""Write an analysed text in one of the styles."""

from html import escape

from yomiwake.analysis import Analysis
from yomiwake.documents.notations import Style, check_style, marks
from yomiwake.furigana.rubies import check_grade, choose_rubies


def render(
    analysis: Analysis,
    style: Style = "html",
    *,
    above_grade: int | None = None,
    per_kanji: bool = False,
    previous: str = "",
) -> str:
    """An analysed text with its readings. Any that the text already holds are text like the rest.

    ``previous`` is the character before the text, if it is a part of a longer one.
    """
    check_style(style)
    check_grade(above_grade)
    as_text = escape if style == "html" else str
    text, done, written = analysis.text, 0, list[str]()
    for start, end, reading, _ in choose_rubies(analysis, above_grade=above_grade, per_kanji=per_kanji):
        if start > done:
            written.append(as_text(text[done:start]))
        before, after = marks(style, text[start:end], reading, written[-1][-1] if written else previous)
        written.append(before + as_text(text[start:end]) + after)
        done = end
    return "".join(written) + as_text(text[done:])
