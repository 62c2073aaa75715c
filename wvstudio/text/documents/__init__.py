"""The documents as a table: typed columns, selections, groups, chapters and copies."""
