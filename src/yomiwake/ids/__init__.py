"""What follows any engine: one id for every spelling of a word, and no reading that cannot be."""
