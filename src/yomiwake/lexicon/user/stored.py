"""A user dictionary as bytes, for a saved pipeline that must not depend on the files that it was read from."""

import orjson

from yomiwake.errors import InputError
from yomiwake.lexicon.user.dictionary import UserDictionary
from yomiwake.lexicon.user.word import UserWord

FORMAT_VERSION = 1


def dump_dictionary(dictionary: UserDictionary) -> bytes:
    return orjson.dumps({"format_version": FORMAT_VERSION, "words": [word._asdict() for word in dictionary.words]})


def load_dictionary(data: bytes) -> UserDictionary:
    try:
        stored = orjson.loads(data)
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"the saved user dictionary has format version {stored['format_version']}: upgrade yomiwake"
            )
        return UserDictionary(UserWord(**fields) for fields in stored["words"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"the saved user dictionary is damaged: {error!r}") from error
