"""What is open and what is chosen, without Qt. Panes observe this, and never each other."""
