"""Word senses in historical Japanese, tagged on ONNX Runtime."""

from yomiwake.senses.tagger import Sense, SenseTagger

__all__ = ["Sense", "SenseTagger"]
