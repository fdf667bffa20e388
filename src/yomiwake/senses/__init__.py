"""Words and their senses in historical Japanese, tagged on ONNX Runtime."""

from yomiwake.senses.tagger import Sense, SenseTagger, Word

__all__ = ["Sense", "SenseTagger", "Word"]
