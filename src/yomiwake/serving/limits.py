"""How much the service takes on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1024 * 1024
    queue: int = 256
    """The most small requests that may be waiting, running or being sent. Larger ones have shorter queues."""
    head_bytes: int = 64 * 1024
    """For a request's line and headers."""
    head_seconds: float = 10
    upload_seconds: float = 30
    download_seconds: float = 30
    """How long a client may take over one slice of its answer."""
    download_seconds_when_stopping: float = 5
    unread_bytes: int = 128 * 1024 * 1024
    """For all the answers that clients have yet to take."""

    @property
    def connections(self) -> int:
        return max(1000, 2 * self.queue)

    @property
    def arriving_bytes(self) -> int:
        """For all the large bodies that are still arriving."""
        return 32 * self.body_bytes
