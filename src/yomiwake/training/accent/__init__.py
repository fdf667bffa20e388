"""Trains the accent model on JSUT."""
