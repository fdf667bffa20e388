"""The four steps that the pipeline's stages call."""

from yomiwake.training.compact.encoding import encode
from yomiwake.training.compact.export import check, export
from yomiwake.training.compact.learning import train

__all__ = ["check", "encode", "export", "train"]
