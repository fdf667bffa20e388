"""Checks that a machine can train, export and run both kinds of model."""
