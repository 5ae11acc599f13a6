"""Reordering of source sentences by rules over their parses, and the choice among k-best parses."""
