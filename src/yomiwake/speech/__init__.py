"""From an analysis to what a person would say. The formats ``speech`` and ``romaji`` are built on this."""
