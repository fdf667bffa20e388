"""Annotated corpora, from their raw files to training examples."""
