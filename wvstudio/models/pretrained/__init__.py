"""Encoders of the BERT family that were trained elsewhere, and what a run borrows from them."""
