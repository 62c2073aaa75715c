"""From files to documents of plain text: archives, encodings, formats and tables."""
