"""The user's sentences that a bundle was taught. A score on them says nothing of new text, so the gate skips them.

The bundle holds fingerprints, not the sentences.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from yomiwake.runtime.bundle import Bundle
from yomiwake.text.kana import to_narrow

LEARNED = "learned.json"
_FORMAT_VERSION = 1


def fingerprint(text: str) -> str:
    return hashlib.sha256(to_narrow(text).strip().encode()).hexdigest()[:16]


def learned_by(bundle: Bundle) -> set[str]:
    return set(json.loads(bundle.file(LEARNED).read_bytes())["fingerprints"]) if LEARNED in bundle.checksums else set()


def record_learned(folder: Path, texts: Iterable[str], *, parent: Bundle) -> None:
    """Before ``folder`` is sealed: note ``texts``, and whatever the model that it was made from had been taught."""
    fingerprints = sorted(learned_by(parent) | set(map(fingerprint, texts)))
    content = {"format_version": _FORMAT_VERSION, "fingerprints": fingerprints}
    (folder / LEARNED).write_text(json.dumps(content), encoding="utf-8")
