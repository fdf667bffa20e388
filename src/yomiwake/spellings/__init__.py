"""Old and casual spellings: what they may stand for, and how a word that is spelled so is read."""
