"""Systems on the chart decoder: rules with gaps, their hypergraph, and its intersection with language models."""
