"""Translators' files: memories and corpora to read, and documents to fill in."""
