"""What precedes any engine: old, drawn-out and casual spellings become the usual ones, and come back afterwards."""
