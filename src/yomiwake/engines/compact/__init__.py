"""The compact model, whose token is a whole word. docs/compact-model.md follows one sentence through it.

A ``batch`` of text is parsed by the outside ``analysers``. Its ``candidates`` form a lattice, which ``features``
describes to the network, and ``decoding`` takes one path through it. A bundle's ``design`` names the rules and
features that apply, and ``engine`` runs the steps in that order.
"""
