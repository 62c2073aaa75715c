"""Models that count: the unigram and the n-gram."""
