"""The reading alone. Spaces, symbols and whatever else has no reading stay as they are."""

from yomiwake.analysis import Analysis


def render(analysis: Analysis) -> str:
    return analysis.reading + "\n"
