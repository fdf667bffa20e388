"""The outside analysers' parses of one batch. Each analyser runs only if something asks for its parse."""

from functools import cached_property

from yomiwake.engines.compact.analysers.haqumei import HaqumeiParse, ask_haqumei
from yomiwake.engines.compact.analysers.mecab import MecabParse, ask_mecab
from yomiwake.engines.compact.analysers.sudachi import SudachiParse, ask_sudachi
from yomiwake.engines.compact.batch import Batch


class Parses:
    def __init__(self, batch: Batch) -> None:
        self._texts = batch.codes, batch.offsets

    @cached_property
    def mecab(self) -> MecabParse:
        return ask_mecab(*self._texts)

    @cached_property
    def sudachi(self) -> SudachiParse:
        return ask_sudachi(*self._texts)

    @cached_property
    def haqumei(self) -> HaqumeiParse:
        return ask_haqumei(*self._texts)
