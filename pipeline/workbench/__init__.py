"""Commands for people who write reorder rules."""
