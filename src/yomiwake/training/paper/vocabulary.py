"""Makes the model's vocabulary, from a checkpoint's or from the training data."""

import json
import math
from collections import Counter
from collections.abc import Mapping

from tokenizers import Tokenizer
from tokenizers.models import BPE
from tokenizers.trainers import BpeTrainer
from transformers import AutoTokenizer

from yomiwake.engines.paper.lines import NO_CANONICAL, Line
from yomiwake.engines.paper.vocabulary import FIRST_TEXT, PREFIX, Vocabulary
from yomiwake.errors import InputError

NEW = -1
_SPACE = "▁"
_UNSEEN_USES = 0.1
_SURE_COUNT = 100
"""A string that is this common becomes one piece anyway, so counting further would only take time."""


def make_vocabulary(lines: Counter[Line], checkpoint: str | None, size: int | None) -> tuple[Vocabulary, list[int]]:
    """The vocabulary, and for each token the row of the checkpoint's embeddings that it starts from, or ``NEW``."""
    strings: Counter[str] = Counter({PREFIX: 2, NO_CANONICAL: 2})
    surfaces: Counter[str] = Counter()
    characters: Counter[str] = Counter()
    for line, count in lines.items():
        surfaces[line.surface] += count
        for string in (*line[:3], *(line.canonical or NO_CANONICAL).partition("/")):
            strings[string] += count
    for string, count in strings.items():
        characters.update(dict.fromkeys(string, count))
    # A character that only one word has stays unknown, which teaches the model to copy unknown characters.
    rare = {character for character, count in characters.items() if count <= 3} - set(PREFIX + NO_CANONICAL)
    alphabet = sorted(character for character in characters.keys() - rare if character.isprintable())

    controls, inherited = (
        _checkpoint_pieces(checkpoint, needed=size is None) if checkpoint else ([NEW] * FIRST_TEXT, {})
    )
    if size is None:
        scores = {piece: score for piece, (_, score) in inherited.items()}
        scores |= dict.fromkeys((each for each in alphabet if each not in scores), min(scores.values()))
    else:
        scores = _learned_pieces(strings, surfaces, alphabet, size - FIRST_TEXT)
    rows = [inherited[piece][0] if piece in inherited else NEW for piece in scores]
    return Vocabulary.from_pieces(scores.items()), controls + rows


def _learned_pieces(strings: Counter[str], surfaces: Counter[str], alphabet: list[str], size: int) -> dict[str, float]:
    """Every character, then the subwords that byte-pair encoding finds. No piece crosses the edge of a word.

    A piece is scored by its use in surfaces alone, so that pieces of readings do not cut across the words of an input.
    """
    if len(alphabet) > size:
        raise InputError(f"vocabulary_size is too small: the training data has {len(alphabet)} characters")
    known, tokenizer = set(alphabet) - {" "}, Tokenizer(BPE())
    trainer = BpeTrainer(vocab_size=size, min_frequency=2, initial_alphabet=alphabet, show_progress=False)
    capped = Counter({string: min(count, _SURE_COUNT) for string, count in strings.items() if known.issuperset(string)})
    tokenizer.train_from_iterator(capped.elements(), trainer)
    uses: Counter[str] = Counter()
    for surface, count in surfaces.items():
        uses.update(dict.fromkeys((token.value for token in tokenizer.model.tokenize(surface)), count))
    total, ids = uses.total(), tokenizer.get_vocab()
    return {piece: math.log((uses[piece] + _UNSEEN_USES) / total) for piece in sorted(ids, key=ids.__getitem__)}


def _checkpoint_pieces(checkpoint: str, *, needed: bool) -> tuple[list[int], Mapping[str, tuple[int, float]]]:
    """The ids of the control tokens, and the id and score of each subword that is plain text."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(checkpoint)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot load the tokenizer of '{checkpoint}', as a folder or from the hub: {error}"
        ) from error
    backend = getattr(tokenizer, "backend_tokenizer", None)
    model = json.loads(backend.to_str())["model"] if backend else {}
    listed = model["vocab"] if model.get("type") == "Unigram" else []
    special = {token.content for token in tokenizer.added_tokens_decoder.values()}
    special |= {f"<0x{byte:02X}>" for byte in range(256)}
    pieces = {
        piece: (id_, score)
        for id_, (piece, score) in enumerate(listed)
        if piece.isprintable() and piece not in special and not {_SPACE, " "} & set(piece)
    }
    if needed and not pieces:
        raise InputError(f"'{checkpoint}' has no SentencePiece vocabulary: set vocabulary_size to build one")
    space = tokenizer.get_vocab().get(_SPACE)
    controls = [tokenizer.pad_token_id, tokenizer.eos_token_id, tokenizer.unk_token_id, space, None]
    return [NEW if id_ is None else id_ for id_ in controls], pieces
