"""Networks with a hidden layer: Bengio's language model and SENNA."""
