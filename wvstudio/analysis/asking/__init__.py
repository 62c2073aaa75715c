"""Questions to a run: the blank, whole sentences, and the lines of text behind them."""
