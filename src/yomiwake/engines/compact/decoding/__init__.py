"""From scores to words: the network, the steps of the search, and the labels of what it chose."""
