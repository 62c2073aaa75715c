"""The models: each learns in one class and answers in another."""
