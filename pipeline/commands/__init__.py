"""The commands of `hybridmt`. Each imports what it needs, so that the others start quickly."""
