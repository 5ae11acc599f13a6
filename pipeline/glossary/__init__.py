"""Terms that must reach the output of every system."""
