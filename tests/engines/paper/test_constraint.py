from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.corpora import sentences

from yomiwake.engines.paper.constraint import ForcedSurfaces, State, label_limit
from yomiwake.engines.paper.lines import Line, from_tokens, to_tokens
from yomiwake.engines.paper.vocabulary import EOS, FIRST_TEXT, NEWLINE, SEPARATOR, UNKNOWN
from yomiwake.text.pieces import Piece

FRAGMENTS = [
    "公園",
    "こうえん",
    "に",
    "行く",
    " ",
    "</s>",
    "<unk>",
    "\n<pad>",
    "<extra_id_0>",
    "▁",
    "㍿",
    "\ud800",
    "*",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), min_size=1, max_size=6).map("".join)


@given(text=TEXTS, random=st.randoms(use_true_random=True))
def test_any_allowed_output_ends_parses_and_keeps_cuts_and_joins(vocabulary, text, random):
    marks = {offset: random.choice("cj---") for offset in range(1, len(text))}
    cuts, joins = ({offset for offset, mark in marks.items() if mark == kind} for kind in "cj")
    constraint = ForcedSurfaces(Piece(text, tuple(cuts), tuple(joins)), vocabulary)
    state, tokens = State(), []
    while EOS not in tokens[-1:]:
        allowed = constraint.allowed(state)
        free = [random.randrange(FIRST_TEXT, len(vocabulary)) for _ in range(5 * allowed.any_text)]
        tokens.append(random.choice([*allowed.tokens, *free]))
        state = constraint.advance(state, tokens[-1])
        assert len(tokens) <= len(text) * (3 * label_limit(1) + 5) + 1

    lines = [line for line, _ in from_tokens(tokens, vocabulary, text)]
    starts = set(accumulate(len(line.surface) for line in lines))
    assert "".join(line.surface for line in lines) == text
    assert tokens.count(SEPARATOR) == 3 * len(lines) == 3 * tokens.count(NEWLINE)
    assert all(line.reading and line.lemma for line in lines)
    assert cuts <= starts
    assert not joins & starts


def test_a_word_starts_with_just_the_subwords_that_the_unread_input_starts_with(vocabulary):
    allowed = ForcedSurfaces(Piece("公園に行く"), vocabulary).allowed(State())
    assert [vocabulary.pieces[token] for token in allowed.tokens] == ["公", "公園"]
    assert not allowed.any_text


def test_every_annotation_is_allowed_and_reads_back(vocabulary):
    for sentence in sentences(30, seed=2):
        lines = [Line(w.surface, w.readings[0], w.lemma, next(iter(w.canonicals), None)) for w in sentence.words]
        tokens = [*(token for line in lines for token in to_tokens(line, vocabulary)), EOS]
        constraint, state = ForcedSurfaces(Piece(sentence.text), vocabulary), State()
        for token in tokens:
            allowed = constraint.allowed(state)
            assert token in allowed.tokens or (allowed.any_text and token >= FIRST_TEXT)
            state = constraint.advance(state, token)
        assert [line for line, _ in from_tokens(tokens, vocabulary, sentence.text)] == lines


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (Line("鬱蒼と", "うと", "鬱蒼と", "鬱蒼/うと"), Line("鬱蒼と", "うと", "鬱蒼と", "鬱蒼/うと")),
        (Line("はし", "はし", "嘴", "嘴/はし"), Line("はし", "はし", "はし", None)),
        (Line("はし", "はし", "はし", "橋"), Line("はし", "はし", "はし", None)),
    ],
)
def test_unknown_characters_in_labels_are_copied_from_the_surface(vocabulary, written, read):
    assert next(from_tokens(to_tokens(written, vocabulary), vocabulary, written.surface))[0] == read


def test_unforced_output_is_read_however_broken(vocabulary):
    tokens = [NEWLINE, *vocabulary.encode("海"), NEWLINE, UNKNOWN, *[SEPARATOR] * 6]
    assert [line.surface for line, _ in from_tokens(tokens, vocabulary, None)] == ["海", "\ufffd"]
