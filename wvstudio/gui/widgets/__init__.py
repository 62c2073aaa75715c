"""Controls, tables, bars and plots, which know nothing of the studio."""
