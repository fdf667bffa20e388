"""Words separated by single spaces. Whitespace is dropped, and within a word becomes an underscore."""

from yomiwake.analysis import Analysis


def render(analysis: Analysis) -> str:
    return " ".join(["_".join(parts) for word in analysis.morphemes if (parts := word.surface.split())]) + "\n"
