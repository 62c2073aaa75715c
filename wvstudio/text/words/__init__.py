"""From plain text to sentences, words and their ids."""
