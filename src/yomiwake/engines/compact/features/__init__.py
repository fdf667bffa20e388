"""What the network is told of characters, entries and candidates, each under a name that bundles record.

Stored models depend on the values. Never change what a name computes: add a new name.
"""
