"""Readings that rules give better than a model: numerals and their counters."""
