"""Tags each token with one of the labels that its word had in training."""

from collections.abc import Sequence

from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device, open_session
from yomiwake.senses.token_model.vocabulary import Vocabulary
from yomiwake.senses.token_model.windows import batches, cut

_BATCH_TOKENS = 2048


class TokenModel:
    def __init__(self, bundle: Bundle, *, device: Device, threads: int | None) -> None:
        self._window = int(bundle.settings["window"])
        self._vocabulary = Vocabulary.load(bundle.file("vocabulary.json"))
        self._session = open_session(bundle.file("senses.onnx"), device=device, threads=threads)

    def label(self, sentences: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[tuple[str, float] | None]:
        """A label and its probability for every token of sentences given as ``(forms, words)``, in one list."""
        labels = self._vocabulary.labels
        words = [word for _, sentence in sentences for word in sentence]
        senses = [(labels[word][0], 1.0) if word in labels else None for word in words]
        for batch in batches(self._vocabulary, cut(self._vocabulary, sentences, self._window), words, _BATCH_TOKENS):
            [chances] = self._session.run(None, batch.inputs)
            for at, best, chance in zip(
                batch.targets, chances.argmax(1).tolist(), chances.max(1).tolist(), strict=True
            ):
                senses[at] = labels[words[at]][best], chance
        return senses
