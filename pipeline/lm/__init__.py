"""N-gram language models: estimation, KenLM's probing file, and queries."""
