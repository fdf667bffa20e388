"""How much the service takes on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1024 * 1024
    queue: int = 256
    """The most small requests that may be waiting or running. Larger ones have shorter queues of their own."""
    upload_seconds: float = 30
