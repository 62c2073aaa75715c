"""Models that count: the unigram, the n-gram and SVD."""
