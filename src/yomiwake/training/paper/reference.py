"""Forced-surface decoding by transformers' ``generate``: what the ONNX loop is checked and timed against."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import GenerationConfig, LogitsProcessor, LogitsProcessorList

from yomiwake.engines.paper.constraint import Allowed, Constraint, State, label_limit
from yomiwake.engines.paper.vocabulary import EOS, FIRST_TEXT, PAD, Vocabulary
from yomiwake.training.paper.model import T5


class Constrained(LogitsProcessor):
    """Rules out the tokens that each source's constraint does not allow. Use one for one ``generate``."""

    def __init__(self, constraints: Sequence[Constraint], beam: int) -> None:
        self._constraints, self._beam = constraints, beam
        self._live: dict[tuple[int, bytes], tuple[State, Allowed]] = {}

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:  # type: ignore[override]
        mask = torch.zeros(scores.shape, dtype=torch.bool).numpy()
        live, sharing = {}, []
        for row, tokens in enumerate(input_ids.cpu().numpy()):
            source = row // self._beam
            state = State() if len(tokens) == 1 else self._advance(source, tokens[:-1].tobytes(), int(tokens[-1]))
            if state is None:
                mask[row, EOS] = True
                continue
            allowed = self._constraints[source].allowed(state)
            live[source, tokens.tobytes()] = state, allowed
            sharing += [row] * allowed.share_all
            mask[row, FIRST_TEXT:] = allowed.any_text
            mask[row, list(allowed.tokens)] = True
        self._live = live
        scores = scores.masked_fill(~torch.from_numpy(mask).to(scores.device), -torch.inf)
        scores[sharing] = scores[sharing].log_softmax(-1)
        return scores

    def _advance(self, source: int, before: bytes, token: int) -> State | None:
        """``None`` for a row that has ended, or that only fills a beam which is wider than the choice."""
        state, allowed = self._live.get((source, before), (State(), Allowed(())))
        legal = token in allowed.tokens or (allowed.any_text and token >= FIRST_TEXT)
        return self._constraints[source].advance(state, token) if legal and token != EOS else None


def generate(
    model: T5, vocabulary: Vocabulary, texts: Sequence[str], constraints: Sequence[Constraint], *, beam: int
) -> list[list[int]]:
    """The most probable output for each text of one batch, up to its ``EOS``."""
    sources = [torch.tensor(vocabulary.source(text)) for text in texts]
    padded = pad_sequence(sources, batch_first=True, padding_value=PAD).to(model.device)
    longest = max(map(len, texts)) * (3 * label_limit(1) + 5) + 1
    search = {"num_beams": beam, "length_penalty": 0.0} if beam > 1 else {}
    config = GenerationConfig(
        max_new_tokens=longest,
        decoder_start_token_id=PAD,
        pad_token_id=PAD,
        eos_token_id=EOS,
        do_sample=False,
        use_cache=True,  # Trainer turns it off in the config that it leaves.
        **search,
    )
    outputs = model.eval().generate(
        input_ids=padded,
        attention_mask=padded != PAD,
        generation_config=config,
        logits_processor=LogitsProcessorList([Constrained(constraints, beam)]),
    )
    return [row[1 : row.index(EOS) + 1] if EOS in row else row[1:] for row in outputs.tolist()]
