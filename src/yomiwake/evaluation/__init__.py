"""Scores, errors and reports for an analysis against annotated sentences."""
