"""Phrase-based models to and from Moses' text formats."""
