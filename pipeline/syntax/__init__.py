"""Trees, heads, the k-best parser, its trainer and the shipped grammars."""
