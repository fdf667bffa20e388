"""The model of Kodama et al. (2023): a T5 that writes a line for each word, under forced-surface decoding."""
