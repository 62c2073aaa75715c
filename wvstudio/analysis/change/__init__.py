"""How the use of words differs between groups of documents, and how sure that is."""
