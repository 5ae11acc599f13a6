"""Outside tools, one module each. They speak strings, lists and paths, and know nothing of the pipeline."""
