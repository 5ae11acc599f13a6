"""Neural translation and combination, on the optional PyTorch extra."""
