"""Characters, spellings and sentences."""
