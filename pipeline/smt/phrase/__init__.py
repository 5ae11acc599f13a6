"""The phrase-based engine: extraction, scoring and decoding."""
