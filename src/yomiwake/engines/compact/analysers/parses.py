"""The outside analysers' parses of one batch. Each analyser runs only if something asks for its parse."""

from functools import cached_property

from yomiwake.engines.compact.analysers.haqumei import HaqumeiParse, ask_haqumei
from yomiwake.engines.compact.analysers.mecab import MecabParse, ask_mecab
from yomiwake.engines.compact.analysers.sudachi import SudachiParse, ask_sudachi
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.phrasebook.parse import PhraseParse, find_phrases
from yomiwake.engines.compact.phrasebook.table import NO_PHRASEBOOK, Phrasebook


class Parses:
    def __init__(self, batch: Batch, phrasebook: Phrasebook = NO_PHRASEBOOK) -> None:
        self._texts, self._batch, self._phrasebook = (batch.codes, batch.offsets), batch, phrasebook

    @cached_property
    def mecab(self) -> MecabParse:
        return ask_mecab(*self._texts)

    @cached_property
    def sudachi(self) -> SudachiParse:
        return ask_sudachi(*self._texts)

    @cached_property
    def haqumei(self) -> HaqumeiParse:
        return ask_haqumei(*self._texts)

    @cached_property
    def phrases(self) -> PhraseParse:
        return find_phrases(self._batch, self._phrasebook, self.sudachi.is_bound | self.haqumei.is_bound)
