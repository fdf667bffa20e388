"""The tagger of bundles from before 0.3, which reads only tokens. Nothing trains one any more."""
