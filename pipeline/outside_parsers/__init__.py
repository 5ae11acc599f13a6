"""Parse forests from other parsers and from tree files, in the form that the shipped rules match."""
