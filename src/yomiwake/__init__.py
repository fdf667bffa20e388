"""Japanese words with their readings, lemmas, canonical forms and parts of speech."""
