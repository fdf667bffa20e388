"""Whether a bundle runs in this installation. It needs nothing beyond the analyser."""

from yomiwake.analyzer import Analyzer
from yomiwake.runtime.bundle import Bundle
from yomiwake.senses.tagger import KIND as SENSES
from yomiwake.senses.tagger import SenseTagger


def try_out(bundle: Bundle) -> None:
    """Raise ``BundleError`` unless the model loads, which checksums do not show."""
    if bundle.kind == SENSES:
        SenseTagger(bundle)
    else:
        Analyzer(bundle).analyze("本を読む。")
