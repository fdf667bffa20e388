"""The words that may start at each position. Only these can be generated, which forces the surfaces."""
