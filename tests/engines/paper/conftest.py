import pytest
from support.paper import encode_toy_corpus

from yomiwake.engines.paper.vocabulary import FILE, Vocabulary


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    return encode_toy_corpus(tmp_path_factory.mktemp("paper"))


@pytest.fixture(scope="session")
def vocabulary(examples):
    return Vocabulary.load(examples / FILE)
