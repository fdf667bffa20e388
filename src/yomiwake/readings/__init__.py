"""Readings that rules give better than a model: numbers with their counters and signs, and how a text is said."""
