"""A fork waits for any model that is loading. The child would inherit the loader's locks, and nobody to open them."""

# Hooks run in the reverse order of their registration. These modules' own hooks take locks that a loader needs,
# so they must be registered first.
import concurrent.futures.thread  # noqa: F401
import logging  # noqa: F401
import os
import threading

LOADING = threading.RLock()
"""Held while a model loads."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=LOADING.acquire, after_in_parent=LOADING.release, after_in_child=LOADING.release)
