"""Trains and measures the word-sense models."""
