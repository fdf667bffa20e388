"""Teaches a compact model a user's corrections. docs/adapting.md explains the method.

The corrections become ``passages`` as the engine sees them, whose ``labels`` name entries of the lexicon. ``grouping``
sorts the files into fields, which are taught one after another. ``field`` gives each word a score for how typical it is
of a field's passages, and ``practice`` makes further passages in and out of the field, some with the words of the
``earlier`` fields. ``lessons`` asks the parent model what to choose in each, ``student`` learns that, and
``adaptation`` runs the steps in that order.
"""
