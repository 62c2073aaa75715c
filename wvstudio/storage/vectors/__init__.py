"""Vector files, and the files that vectors are evaluated on."""
