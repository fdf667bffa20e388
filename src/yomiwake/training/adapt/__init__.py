"""Teaches a compact model a user's corrections. docs/adapting.md explains the method.

The corrections become ``passages`` as the engine sees them, whose ``labels`` name entries of the lexicon. ``field``
gives each word a score for how typical it is of those passages, and ``practice`` makes further passages in and out of
the field. ``lessons`` asks the parent model what to choose in each, ``student`` learns that, and ``adaptation`` runs
the steps in that order.
"""
