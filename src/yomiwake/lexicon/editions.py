"""Which edition of a dictionary's package is installed."""

from functools import cache
from importlib import metadata


@cache
def installed_edition(package: str) -> str | None:
    return next((each.version for each in metadata.distributions(name=package)), None)
