"""The one training loop, the runs that it leaves, and the project that holds them."""
