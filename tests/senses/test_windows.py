from hypothesis import given
from hypothesis import strategies as st

from yomiwake.senses.token_model.vocabulary import Vocabulary
from yomiwake.senses.token_model.windows import batches, cut, spans

VOCABULARY = Vocabulary(
    ["form a", "form b"], {"a": ["x", "y"], "b": ["x", "y", "z"], "c": ["x"]}, dict.fromkeys("abc", "")
)


@given(st.integers(0, 300), st.integers(4, 70))
def test_every_token_is_answered_for_once_and_with_context(length, size):
    windows = list(spans(length, size))
    assert [index for _, owned in windows for index in owned] == list(range(length))
    for seen, owned in windows:
        assert len(seen) == min(size, length)
        assert seen.start <= max(owned.start - size // 4, 0)
        assert seen.stop >= min(owned.stop + size // 4, length)


@given(st.lists(st.text("abcd", max_size=30), max_size=8), st.integers(1, 40))
def test_batches_point_at_every_ambiguous_token_and_its_own_labels(sentences, tokens):
    words, found = "".join(sentences), []
    for batch in batches(VOCABULARY, cut(VOCABULARY, zip(sentences, sentences, strict=True), 8), words, tokens):
        forms = batch.inputs["features"][..., 0].ravel()[batch.inputs["positions"]]
        for at, form, candidates in zip(batch.targets, forms, batch.inputs["candidates"], strict=True):
            assert VOCABULARY.features[form - 1] == f"form {words[at]}"
            assert list(candidates[candidates > 0]) == list(VOCABULARY.choices[words[at]])
        found += batch.targets
    assert sorted(found) == [at for at, word in enumerate(words) if word in "ab"]
